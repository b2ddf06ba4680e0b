-- One consistent reading of a table.
-- KEYS: its stream, its hash. ARGV: the roster revision already known, the first seq wanted.
local about = redis.call('HMGET', KEYS[2], 'revision', 'pulse', 'seed', 'chain_id', 'roster')
if not about[1] then return false end
if about[1] == ARGV[1] then about[5] = '' end
for _, entry in ipairs(redis.call('XRANGE', KEYS[1], ARGV[2] .. '-0', '+')) do
  about[#about + 1] = entry[2][2]
end
return about
