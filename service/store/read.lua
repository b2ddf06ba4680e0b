-- One consistent reading of a table, with a page of its events: Redis does nothing else meanwhile.
-- KEYS: its stream, its hash, its people's stream. ARGV: the roster revision already known, the first entry's id,
-- a page's length. Before the events come the people's, and the id of the last event if the page is full.
local function add_entries(list, entries)
  for _, entry in ipairs(entries) do list[#list + 1] = entry[2][2] end
  return list
end

local about = redis.call('HMGET', KEYS[2], 'revision', 'pulse', 'seed', 'chain_id', 'private')
if not about[1] then return false end
if about[1] == ARGV[1] then about[5], about[6] = '', ''
else about[5], about[6] = about[5] or '?', add_entries({}, redis.call('XRANGE', KEYS[3], '-', '+')) end
local entries = redis.call('XRANGE', KEYS[1], ARGV[2], '+', 'COUNT', ARGV[3])
about[7] = #entries == tonumber(ARGV[3]) and entries[#entries][1] or ''
return add_entries(about, entries)
