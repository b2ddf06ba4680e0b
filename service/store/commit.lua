-- Runs each of several commits whole, if its table is still as its writer saw it, and announces the change.
-- ARGV: the channel, the writer's name, and the commits as JSON (see Commit in commits.py).
-- Returns for each the table's new pulse, false if it was too late, or Redis's error.
local news = {}

local function commit(c)
  local revision = redis.call('HGET', c.about, 'revision') or ''
  if revision ~= c.revision and (c.revision ~= '*' or revision == '') then return false end
  if c.last_hash ~= '' then
    local last = redis.call('XREVRANGE', c.stream, '+', '-', 'COUNT', 1)[1]
    if not last or not string.find(last[2][2], c.last_hash, 1, true) then return false end
  end
  if c.key ~= '' and redis.call('HEXISTS', c.keys, c.key) == 1 then return false end

  for _, write in ipairs(c.writes) do redis.call(unpack(write)) end

  if not c.announce then return tonumber(redis.call('HGET', c.about, 'pulse') or 0) end
  local pulse = redis.call('HINCRBY', c.about, 'pulse', 1)
  news[#news + 1] = c.table .. ' ' .. pulse
  return pulse
end

local answers = {}
for i, c in ipairs(cjson.decode(ARGV[3])) do
  local ok, answer = pcall(commit, c)
  if ok then answers[i] = answer else answers[i] = redis.error_reply(answer.err or tostring(answer)) end
end
if #news > 0 then redis.call('PUBLISH', ARGV[1], ARGV[2] .. ' ' .. table.concat(news, ' ')) end
return answers
