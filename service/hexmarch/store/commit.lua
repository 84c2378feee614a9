#!lua
-- One atomic commit. Lua cannot roll back, so every check comes before the first write,
-- and the first line makes Redis refuse the whole script when its memory is full.
local call, pages, shelf = redis.call, KEYS[1], KEYS[2]
local expected, receipt_name, receipt, game, lifetime, page_values, staged_batches = unpack(ARGV, 1, 7)

for slot = 3, 4 do
  local earlier = call('HGET', KEYS[slot], receipt_name)
  if earlier then
    -- WAIT covers only what this connection wrote, so write the receipt again.
    call('HSET', KEYS[slot], receipt_name, earlier)
    return earlier
  end
end
if (call('HGET', pages, '') or '') ~= expected then return 0 end
if expected == '' then
  if (call('HGET', shelf, '') or '0') ~= staged_batches then return -1 end
  call('HDEL', shelf, '')
  call('PERSIST', shelf)
end

local function put(key, first, last)
  -- Lua can unpack only so many values at once.
  for at = first, last, 1000 do call('HSET', key, unpack(ARGV, at, math.min(at + 999, last))) end
end
put(pages, 8, 7 + page_values)
put(shelf, 8 + page_values, #ARGV)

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
if ARGV[9] ~= expected then call('PUBLISH', 'hexmarch:changes', game) end
return 1
