-- Sifts one stretch of the library, newest first. A search takes many short calls, so that no move waits long.
-- KEYS: the games, their search lines, the tables that have notes.
-- ARGV: the latest and earliest end, how many to skip, how many to look at, part of a name, a game's tag
--       ('' for any), '1' if it must have notes, then the tags of which it needs one.
-- Returns how many were looked at, then the ids that fit.
local ids = redis.call('ZRANGE', KEYS[1], ARGV[1], ARGV[2], 'BYSCORE', 'REV', 'LIMIT', ARGV[3], ARGV[4])
local found = { #ids }
if #ids == 0 then return found end
local lines = redis.call('HMGET', KEYS[2], unpack(ids))
local noted = ARGV[7] == '1' and redis.call('ZMSCORE', KEYS[3], unpack(ids))

local function fits(line)
  local tags = string.find(line, '\n', 1, true)
  local name = string.find(line, ARGV[5], 1, true)
  if not name or name > tags or not string.find(line, ARGV[6], tags, true) then return false end
  for i = 8, #ARGV do
    if string.find(line, ARGV[i], tags, true) then return true end
  end
  return false
end

for i, id in ipairs(ids) do
  if lines[i] and (not noted or noted[i]) and fits(lines[i]) then found[#found + 1] = id end
end
return found
