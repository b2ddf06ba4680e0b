-- Runs each of several commits whole, if its table is still as its writer saw it, and announces the change.
-- ARGV: the channel, the writer's name, the commits as JSON (see Commit in commits.py), and all their entries.
-- Returns for each the table's new version, false if it was too late, -1 if a guard failed, or Redis's error.
local news = {}

local function has_hash(entry, hex)
  local bytes = string.gsub(hex, '..', function(pair) return string.char(tonumber(pair, 16)) end)
  return string.sub(entry, -#bytes) == bytes or string.find(entry, hex, 1, true)
end

local function commit(c, arguments_before)
  local revision = redis.call('HGET', c.about, 'revision') or ''
  if revision ~= c.revision and (c.revision ~= '*' or revision == '') then return false end
  if c.last_hash ~= '' then
    local last = redis.call('XREVRANGE', c.stream, '+', '-', 'COUNT', 1)[1]
    if not last or not has_hash(last[2][2], c.last_hash) then return false end
  end
  if c.key ~= '' and redis.call('HEXISTS', c.keys, c.key) == 1 then return false end
  for _, guard in ipairs(c.guards) do
    local answer = redis.call(unpack(guard.command)) or ''
    if guard.equals and tostring(answer) ~= guard.equals or guard.below and answer >= guard.below then return -1 end
  end

  -- An entry's id is its event's seq, so a clock that steps back cannot break an append.
  for i, seq in ipairs(c.seqs) do redis.call('XADD', c.stream, seq .. '-0', 'event', ARGV[arguments_before + i]) end
  for _, write in ipairs(c.writes) do redis.call(unpack(write)) end

  if not c.announce then return tonumber(redis.call('HGET', c.about, 'pulse') or 0) end
  local version = redis.call('HINCRBY', c.about, 'pulse', 1)
  news[#news + 1] = c.table .. ' ' .. version
  return version
end

local answers, used = {}, 3
for i, c in ipairs(cjson.decode(ARGV[3])) do
  local ok, answer = pcall(commit, c, used)
  used = used + #c.seqs
  if ok then answers[i] = answer else answers[i] = redis.error_reply(answer.err or tostring(answer)) end
end
if #news > 0 then redis.call('PUBLISH', ARGV[1], ARGV[2] .. ' ' .. table.concat(news, ' ')) end
return answers
