#!lua
-- One atomic commit. Lua cannot roll back, so every check comes before the first write,
-- and the first line makes Redis refuse the whole script when its memory is full.
local call, pages, shelf = redis.call, KEYS[1], KEYS[2]
local game, expected, stamp, receipt_name, receipt, lifetime, staged_batches, page_count = unpack(ARGV, 1, 8)
-- The other arguments are names and values in turn: the pages, and then the shelf.
local first_page, first_on_shelf = 9, 9 + 2 * page_count

for slot = 3, 4 do
  local earlier = call('HGET', KEYS[slot], receipt_name)
  if earlier then
    -- WAIT covers only what this connection wrote, so write the receipt again.
    call('HSET', KEYS[slot], receipt_name, earlier)
    return earlier
  end
end
local present, logged = unpack(call('HMGET', pages, '', '\0'))
if (present or '') ~= expected then return 0 end
if not present and (call('HGET', shelf, '') or '0') ~= staged_batches then return -1 end

-- An ACL is likeliest to deny this, so it comes before the writes. No subscriber can read until the script ends.
if stamp ~= expected then call('PUBLISH', '$CHANNEL', game) end

local function put(key, first, last)
  -- Lua can unpack only so many values at once.
  for at = first, last, 1000 do call('HSET', key, unpack(ARGV, at, math.min(at + 999, last))) end
end

if present and stamp ~= expected and tonumber(page_count) <= $MOST_CHANGED_PAGES then
  -- See load.lua for the change log.
  local change, number = {expected, stamp}, (logged or 0) + 1
  for at = first_page, first_on_shelf - 1, 2 do change[#change + 1] = ARGV[at] end
  call('HSET', pages, '', stamp, '\0', number, '\0' .. number % $LOGGED_COMMITS, cmsgpack.pack(change),
    unpack(ARGV, first_page, first_on_shelf - 1))
else
  call('HSET', pages, '', stamp)
  put(pages, first_page, first_on_shelf - 1)
end
put(shelf, first_on_shelf, #ARGV)
if not present then
  call('HDEL', shelf, '')
  call('PERSIST', shelf)
end

-- Each day's receipts share a key, so that deleting a game can take them along.
local today = math.floor(call('TIME')[1] / 86400)
local receipts = KEYS[3 + today % 2]
call('HSET', receipts, receipt_name, receipt)
call('EXPIREAT', receipts, string.format('%d', (today + 2) * 86400))

if lifetime ~= '0' then
  call('EXPIRE', pages, lifetime)
  call('EXPIRE', shelf, lifetime)
elseif call('PERSIST', pages) == 1 then
  call('PERSIST', shelf)
end
return 1
