-- Reads keys at one instant, as { key, type, value } each. Indexes and keys that lapse are left out.
-- With KEYS, it reads those. Without, it reads whatever the copy described in ARGV[1] lacks. That is JSON, from the
-- keys' prefix of each copied table or tournament to its version, its number of keys and its streams' last ids.
-- Such a stream is read from that id on. Returns the entries, and the prefixes of those that have changed or gone.
local starts = {}
local readers = {
  string = function(key) return { redis.call('GET', key) } end,
  hash = function(key) return redis.call('HGETALL', key) end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = function(key) return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
  stream = function(key) return redis.call('XRANGE', key, starts[key] or '-', '+') end,
}

local function lasts(key)
  return string.sub(key, 1, 15) ~= 'timeglas:index:' and redis.call('PTTL', key) == -1
end

local wanted, stale = KEYS, {}
if #KEYS == 0 then
  local copied, owned, seen, cursor = cjson.decode(ARGV[1]), {}, {}, '0'
  repeat
    -- Only the indexes begin with an i. Leaving them out here halves the time for which moves wait.
    local page = redis.call('SCAN', cursor, 'MATCH', 'timeglas:[^i]*', 'COUNT', 10000)
    cursor = page[1]
    for _, key in ipairs(page[2]) do
      if not seen[key] then
        seen[key] = true
        local owner = string.match(key, '^timeglas:%l+:{.-}:') or ''
        owned[owner] = owned[owner] or {}
        table.insert(owned[owner], key)
      end
    end
  until cursor == '0'
  for owner, copy in pairs(copied) do
    local version, count, last_ids = unpack(copy)
    if owned[owner] and #owned[owner] == count and (redis.pcall('HGET', owner .. 'about', 'pulse') or '') == version then
      owned[owner] = nil
    else
      stale[#stale + 1] = owner
      for part, id in pairs(last_ids) do starts[owner .. part] = id end
    end
  end
  wanted = {}
  for _, its_keys in pairs(owned) do
    for _, key in ipairs(its_keys) do wanted[#wanted + 1] = key end
  end
end

local entries = {}
for _, key in ipairs(wanted) do
  if lasts(key) then
    local kind = redis.call('TYPE', key).ok
    entries[#entries + 1] = { key, kind, readers[kind](key) }
  end
end
return { entries, stale }
