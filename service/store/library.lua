-- Sifts one stretch of the library, newest first. A search takes many short calls, so that no move waits long.
-- KEYS: the games, their search lines, the tables that have notes.
-- ARGV: the latest and earliest end, how many to skip, how many to look at, parts of names with spaces between,
--       a game's tag ('' for any), '1' if it must have notes, then the tags of which it needs one.
-- Returns how many were looked at, the ids in which every part is a whole word, and the others that fit.
local ids = redis.call('ZRANGE', KEYS[1], ARGV[1], ARGV[2], 'BYSCORE', 'REV', 'LIMIT', ARGV[3], ARGV[4])
local whole, partly = {}, {}
if #ids == 0 then return { 0, whole, partly } end
local lines = redis.call('HMGET', KEYS[2], unpack(ids))
local noted = ARGV[7] == '1' and redis.call('ZMSCORE', KEYS[3], unpack(ids))

-- Letters that Unicode does not take apart. Stored lines have them as they are.
local PLAIN = {
  ['ø'] = 'o', ['æ'] = 'ae', ['œ'] = 'oe', ['ð'] = 'd', ['þ'] = 'th',
  ['ł'] = 'l', ['đ'] = 'd', ['ħ'] = 'h', ['ı'] = 'i', ['ŋ'] = 'n',
}
local function plain(text) return (string.gsub(text, '[\195-\197].', PLAIN)) end
local function spaced(text) return ' ' .. string.gsub(text, '[%s%p]', ' ') .. ' ' end

local parts, words = {}, {}
for part in string.gmatch(plain(ARGV[5]), '[^ ]+') do
  parts[#parts + 1], words[#words + 1] = part, spaced(part)
end

local function has_all(text, wanted)
  for _, one in ipairs(wanted) do
    if not string.find(text, one, 1, true) then return false end
  end
  return true
end

local function is_tagged(line, tags)
  if not string.find(line, ARGV[6], tags, true) then return false end
  for i = 8, #ARGV do
    if string.find(line, ARGV[i], tags, true) then return true end
  end
  return false
end

for i, id in ipairs(ids) do
  local line = (not noted or noted[i]) and lines[i]
  local tags = line and string.find(line, '\n', 1, true)
  if tags and is_tagged(line, tags) then
    local names = #parts > 0 and plain(string.sub(line, 1, tags - 1))
    if not names or has_all(names, parts) then
      table.insert((not names or has_all(spaced(names), words)) and whole or partly, id)
    end
  end
end
return { #ids, whole, partly }
