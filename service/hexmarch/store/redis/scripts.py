"""The Lua that the store runs. Each name here is the start of a command."""

from hashlib import sha1
from importlib.resources import files
from string import Template

from hexmarch.store import base

CHANNEL = "hexmarch:changes"
SOURCES: dict[str, str] = {}
"""By digest. A script's source is sent only to a node that lacks it."""


def _script(template: str) -> tuple[str, str]:
    """`$NAME` stands for a constant of `base`, or for the channel."""
    source = Template(template).substitute(vars(base), CHANNEL=CHANNEL)
    digest = sha1(source.encode(), usedforsecurity=False).hexdigest()
    SOURCES[digest] = source
    return "EVALSHA", digest


COMMIT = _script((files(__package__) / "commit.lua").read_text("utf-8"))
LOAD = _script((files(__package__) / "load.lua").read_text("utf-8"))

STAGE = _script("""#!lua
-- Until the first commit, the unnamed field among the blobs counts the batches that have been staged.
local held, number = tonumber(redis.call('HGET', KEYS[2], '') or 0), tonumber(ARGV[1])
if redis.call('EXISTS', KEYS[1]) == 1 or (number > 1 and held ~= number - 1 and held ~= number) then return 0 end
redis.call('HSET', KEYS[2], '', unpack(ARGV))
return redis.call('EXPIRE', KEYS[2], $STAGING_SECONDS)""")

RECEIPT = _script("""#!lua flags=allow-oom
for _, key in ipairs(KEYS) do
  local found = redis.call('HGET', key, ARGV[1])
  -- WAIT covers only what this connection wrote, so write the receipt again.
  if found then redis.call('HSET', key, ARGV[1], found) return found end
end""")

DELETE = _script("""#!lua flags=allow-oom
if ARGV[2] ~= '' and (redis.call('HGET', KEYS[1], '') or ARGV[2]) ~= ARGV[2] then return 0 end
redis.call('PUBLISH', '$CHANNEL', ARGV[1])
-- This gives WAIT a write to cover when the campaign has already gone.
redis.call('HSET', KEYS[1], '', '')
redis.call('UNLINK', unpack(KEYS))
return 1""")

PROLONG = _script("""#!lua flags=allow-oom
if redis.call('TTL', KEYS[1]) < 0 then return 0 end
for _, key in ipairs(KEYS) do
  if ARGV[1] == '0' then redis.call('PERSIST', key) else redis.call('EXPIRE', key, ARGV[1], 'GT') end
end
return 1""")

COUNT = _script("""#!lua flags=allow-oom
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2], 'NX')
return count""")

REMEMBER = _script("""#!lua
if redis.call('HINCRBY', KEYS[1], '', ARGV[3]) > $MEMO_BYTES then
  redis.call('UNLINK', KEYS[1])
  redis.call('HSET', KEYS[1], '', ARGV[3])
end
return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])""")

FIND_DENIED = _script("""#!lua flags=allow-oom
-- Returns those of the commands given that this user may not run. Without the flag `no-writes`, Redis also
-- refuses the script itself on a replica, or when it cannot write to its disk.
local denied = {}
for _, command in ipairs(ARGV) do
  local words = {}
  for word in command:gmatch('%S+') do words[#words + 1] = word end
  local known, allowed = pcall(redis.acl_check_cmd, unpack(words))
  if not (known and allowed) then denied[#denied + 1] = command end
end
return denied""")
