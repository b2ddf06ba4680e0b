-- Hands out the tables whose work is due, on a lease: they stay in the set, to come round again if the job is lost.
-- Nothing is handed out while a job is waiting, so that a backlog cannot fill the queue with copies.
-- KEYS: the sorted set, the RQ queue. ARGV: the highest score that is due, the lease in ms, the most to hand out.
-- Returns the lowest score that is left (false for none), then the ids.
local claimed = {}
if redis.call('LLEN', KEYS[2]) == 0 then
  claimed = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
  for _, id in ipairs(claimed) do redis.call('ZADD', KEYS[1], ARGV[1] + ARGV[2], id) end
end
return { redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] or false, unpack(claimed) }
