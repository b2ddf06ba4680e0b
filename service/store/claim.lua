-- Hands out the tables whose work is due, on a lease: they stay in the set, to come round again if the job is lost.
-- Nothing is handed out while a job is waiting, so that a backlog cannot fill the queue with copies.
-- KEYS: the sorted set, the RQ queue. ARGV: the lease in ms, the most to hand out, the ms to wait after a score.
-- Returns the ms until the next look is needed (-1 for never), then the ids.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000) - ARGV[3]
local claimed = {}
if redis.call('LLEN', KEYS[2]) == 0 then
  claimed = redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, ARGV[2])
  for _, id in ipairs(claimed) do redis.call('ZADD', KEYS[1], now + ARGV[1], id) end
end
local first = redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')
return { first[2] and math.max(0, first[2] - now) or -1, unpack(claimed) }
