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
local find = string.find
local function plain(text) return (string.gsub(text, '[\195-\197].', PLAIN)) end
local function spaced(text) return ' ' .. string.gsub(text, '[%s%p]', ' ') .. ' ' end

local parts, words = {}, {}
for part in string.gmatch(plain(ARGV[5]), '[^ ]+') do
  parts[#parts + 1], words[#words + 1] = part, spaced(part)
end

-- Making a line plain is slow, so it is done only for a letter that could be part of what is asked for.
local telling = {}
for letter, stand_in in pairs(PLAIN) do
  if find(table.concat(parts), '[' .. stand_in .. ']') then telling[#telling + 1] = letter end
end

local function names_in(line, tags)
  for i = 1, #telling do
    if find(line, telling[i], 1, true) then
      local names = plain(string.sub(line, 1, tags - 1))
      return names, #names
    end
  end
  return line, tags - 1
end

local function has_all(text, length, wanted)
  for i = 1, #wanted do
    local at = find(text, wanted[i], 1, true)
    if not at or at > length then return false end
  end
  return true
end

local function is_tagged(line, tags)
  if not find(line, ARGV[6], tags, true) then return false end
  for i = 8, #ARGV do
    if find(line, ARGV[i], tags, true) then return true end
  end
  return false
end

for i, id in ipairs(ids) do
  local line = (not noted or noted[i]) and lines[i]
  local tags = line and find(line, '\n', 1, true)
  if tags then
    local names, length = names_in(line, tags)
    if has_all(names, length, parts) and is_tagged(line, tags) then
      local is_whole = #words == 0 or has_all(spaced(string.sub(names, 1, length)), length + 2, words)
      table.insert(is_whole and whole or partly, id)
    end
  end
end
return { #ids, whole, partly }
