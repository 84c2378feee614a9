#!lua
-- One atomic commit. Lua cannot roll back, so every check comes before the first write,
-- and the first line makes Redis refuse the whole script when its memory is full.
local call, parts, blobs = redis.call, KEYS[1], KEYS[2]
local campaign, expected, revision, receipt_name, receipt, lifetime, staged_batches, part_count = unpack(ARGV, 1, 8)
-- The other arguments are names and values in turn: the parts, and then the blobs.
local first_part, first_blob = 9, 9 + 2 * part_count

for slot = 3, 4 do
  local earlier = call('HGET', KEYS[slot], receipt_name)
  if earlier then
    -- WAIT covers only what this connection wrote, so write the receipt again.
    call('HSET', KEYS[slot], receipt_name, earlier)
    return earlier
  end
end
local present, logged = unpack(call('HMGET', parts, '', '\0'))
if (present or '') ~= expected then return 0 end
if not present and (call('HGET', blobs, '') or '0') ~= staged_batches then return -1 end

-- An ACL is likeliest to deny this, so it comes before the writes. No subscriber can read until the script ends.
if revision ~= expected then call('PUBLISH', '$CHANNEL', campaign) end

local function put(key, first, last)
  -- Lua can unpack only so many values at once.
  for at = first, last, 1000 do call('HSET', key, unpack(ARGV, at, math.min(at + 999, last))) end
end

if present and revision ~= expected and tonumber(part_count) <= $MOST_CHANGED_PARTS then
  -- See load.lua for the change log.
  local change, number = {expected, revision}, (logged or 0) + 1
  for at = first_part, first_blob - 1, 2 do change[#change + 1] = ARGV[at] end
  call('HSET', parts, '', revision, '\0', number, '\0' .. number % $LOGGED_COMMITS, cmsgpack.pack(change),
    unpack(ARGV, first_part, first_blob - 1))
else
  call('HSET', parts, '', revision)
  put(parts, first_part, first_blob - 1)
end
put(blobs, first_blob, #ARGV)
if not present then
  call('HDEL', blobs, '')
  call('PERSIST', blobs)
end

-- Each day's receipts share a key, so that deleting a campaign can take them along.
local today = math.floor(call('TIME')[1] / 86400)
local receipts = KEYS[3 + today % 2]
call('HSET', receipts, receipt_name, receipt)
call('EXPIREAT', receipts, string.format('%d', (today + 2) * 86400))

if lifetime ~= '0' then
  call('EXPIRE', parts, lifetime)
  call('EXPIRE', blobs, lifetime)
elseif call('PERSIST', parts) == 1 then
  call('PERSIST', blobs)
end
return 1
