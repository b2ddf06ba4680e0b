-- One consistent reading of a table, with a page of its events: Redis does nothing else meanwhile.
-- KEYS: its stream, its hash. ARGV: the roster revision already known, the first entry's id, a page's length.
-- Before the events comes the id of the last, if the page is full.
local about = redis.call('HMGET', KEYS[2], 'revision', 'pulse', 'seed', 'chain_id', 'roster')
if not about[1] then return false end
if about[1] == ARGV[1] then about[5] = '' end
local entries = redis.call('XRANGE', KEYS[1], ARGV[2], '+', 'COUNT', ARGV[3])
about[6] = #entries == tonumber(ARGV[3]) and entries[#entries][1] or ''
for _, entry in ipairs(entries) do
  about[#about + 1] = entry[2][2]
end
return about
