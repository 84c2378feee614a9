#!lua flags=no-writes
-- One step of a load. The caller holds parts as of the revision `known`, and gets those written since.
-- If `cursor` is not empty, the caller does not hold them all yet, and also gets the next batch of a scan.
--
-- Beside the parts, the hash holds the revision (in the unnamed field) and a change log. The field '\0' counts the
-- logged commits, and the fields '\0N' are a ring of the latest: {revision before, revision after, part names...}.
-- The log shares the key so that a load still works while a Cluster is moving the campaign's keys one by one.
local call, key, known, cursor = redis.call, KEYS[1], ARGV[1], ARGV[2]
local revision, logged = unpack(call('HMGET', key, '', '\0'))
if not revision then return false end
if revision == known and cursor == '' then return 1 end
logged = tonumber(logged or 0)
local ring_size = math.min(logged, $LOGGED_COMMITS)

-- Returns nothing if the log does not lead back to `known`, or names too many parts.
local function names_written()
  local names, listed, reached = {}, {}, revision
  for number = logged, logged - ring_size + 1, -1 do
    if reached == known then break end
    local change = cmsgpack.unpack(call('HGET', key, '\0' .. number % $LOGGED_COMMITS))
    if change[2] ~= reached then return end
    reached = change[1]
    for at = 3, #change do
      local name = change[at]
      if not listed[name] then listed[name], names[#names + 1] = true, name end
    end
    if #names > $MOST_CHANGED_PARTS then return end
  end
  return reached == known and names
end

local names, values = known ~= '' and names_written(), {}
local afresh = not names
if afresh then
  names, cursor = {}, '0'
elseif #names > 0 then
  values = call('HMGET', key, unpack(names))
end

if cursor ~= '' then
  local next_cursor, fields = unpack(call('HSCAN', key, cursor, 'COUNT', $BATCH_VALUES))
  for at = 1, #fields, 2 do
    if (fields[at]:byte() or 0) ~= 0 then names[#names + 1], values[#values + 1] = fields[at], fields[at + 1] end
  end
  cursor = next_cursor == '0' and '' or next_cursor
end

local part_count = call('HLEN', key) - 1 - (logged > 0 and 1 + ring_size or 0)
return {revision, afresh, cursor, part_count, names, values}
