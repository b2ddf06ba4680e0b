-- Runs a list of writes as one, if the table is still as its writer saw it, and announces the change.
-- KEYS: its stream, its hash, its idempotency keys.
-- ARGV: the expected last hash ('' for any), the expected roster revision ('' for a new table, '*' for any),
--       an idempotency key that must be unused, the writes as JSON, a channel ('' for silence), a message.
-- Returns the table's new pulse, or false.
local revision = redis.call('HGET', KEYS[2], 'revision') or ''
if revision ~= ARGV[2] and (ARGV[2] ~= '*' or revision == '') then return false end
if ARGV[1] ~= '' then
  local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
  if not last or not string.find(last[2][2], ARGV[1], 1, true) then return false end
end
if ARGV[3] ~= '' and redis.call('HEXISTS', KEYS[3], ARGV[3]) == 1 then return false end

for _, write in ipairs(cjson.decode(ARGV[4])) do redis.call(unpack(write)) end

if ARGV[5] == '' then return tonumber(redis.call('HGET', KEYS[2], 'pulse') or 0) end
local pulse = redis.call('HINCRBY', KEYS[2], 'pulse', 1)
redis.call('PUBLISH', ARGV[5], ARGV[6] .. ' ' .. pulse)
return pulse
