-- Reads keys at one instant, as { key, type, value } each. Indexes and keys that lapse are left out.
-- With KEYS, it reads those. Without, it reads whatever the copy described in ARGV[1] lacks:
-- that is JSON, from the keys' prefix of each copied table or tournament to its version and copied keys.
-- Returns the entries, and the prefixes of those copied that have changed or gone.
local readers = {
  string = function(key) return { redis.call('GET', key) } end,
  hash = function(key) return redis.call('HGETALL', key) end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = function(key) return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
  stream = function(key) return redis.call('XRANGE', key, '-', '+') end,
}

local function lasts(key)
  return string.sub(key, 1, 15) ~= 'timeglas:index:' and redis.call('PTTL', key) == -1
end

local wanted, stale = KEYS, {}
if #KEYS == 0 then
  local copied, owners, is_stale, cursor = cjson.decode(ARGV[1]), {}, {}, '0'
  repeat
    local page = redis.call('SCAN', cursor, 'MATCH', 'timeglas:*', 'COUNT', 10000)
    cursor = page[1]
    for _, key in ipairs(page[2]) do
      local owner = string.match(key, '^timeglas:%l+:{.-}:') or ''
      owners[key] = owner
      if copied[owner] and not copied[owner].keys[key] and lasts(key) then is_stale[owner] = true end
    end
  until cursor == '0'
  for owner, copy in pairs(copied) do
    if is_stale[owner] or (redis.pcall('HGET', owner .. 'about', 'pulse') or '') ~= copy.version then
      copied[owner], stale[#stale + 1] = nil, owner
    end
  end
  wanted = {}
  for key, owner in pairs(owners) do
    if not copied[owner] then wanted[#wanted + 1] = key end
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
