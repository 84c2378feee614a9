-- wrk's script. Games take turns, each with one action under way at most, and every reply is checked.
local threads, plan, replies, gunzip, by_id, waiting, first, last = {}, nil, nil, nil, {}, {}, 0, 0
good, chores, bad, complaint = 0, 0, 0, ''

function setup(thread) table.insert(threads, thread) end

local function queue(game, body)
  game.version, game.chore = replies.version(body), replies.chore(body)
  last = last + 1
  waiting[last] = game
end

local function with_new_key(call)
  local from, to = call:find(plan.key_slot, 1, true)
  return from and call:sub(1, from - 1) .. plan.key_prefix .. ('%012x'):format(first) .. call:sub(to + 1) or call
end

function init(args)
  replies, gunzip, plan = dofile(args[1] .. '/replies.lua'), dofile(args[1] .. '/gunzip.lua'), dofile(args[2])
  if plan.pause then delay = function() return plan.pause end end
  for _, game in ipairs(plan.games) do
    for name, call in pairs(game.calls) do
      game.calls[name] = wrk.format('POST', call.path, call.headers, call.body)
    end
    by_id[game.id] = game
    if not plan.expected then queue(game, game.session) end
  end
end

function request()
  if plan.expected then
    first = first % #plan.games + 1
    return plan.games[first].calls.main
  end
  -- wrk asks once, for a request that it never sends. And a game that failed does not come back.
  local game = waiting[first]
  if game or first == 0 then waiting[first], first = nil, first + 1 end
  return game and with_new_key(game.calls[tostring(game.chore or 'main')]) or wrk.format('GET', '/no-game-is-left')
end

function response(status, _, body)
  local game, fault
  if plan.expected then
    fault = (status ~= 200 or body ~= plan.expected) and 'not the expected reply'
  else
    body = gunzip(body)
    game = by_id[replies.session_id(body) or '']
    fault = replies.fault(status, body, game and game.version + 1, game and game.chore and 0 or plan.foragers)
  end
  if fault then
    bad = bad + 1
    if bad == 1 then complaint = fault .. ': ' .. body:sub(1, 600):gsub('%s', ' ') end
    return
  end
  if game and game.chore then chores = chores + 1 else good = good + 1 end
  if game then queue(game, body) end
end

function done(summary, latency)
  local thread, errors = threads[1], summary.errors
  local lost = errors.connect + errors.read + errors.write + errors.timeout
  print(table.concat({
    thread:get('good'), thread:get('chores'), thread:get('bad') + lost,
    summary.duration, latency:percentile(50), latency:percentile(99), thread:get('complaint'),
  }, '\t'))
end
