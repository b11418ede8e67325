-- Parses and serializes BibTeX. An entry is { type, key, line, fields }, where `fields` maps lowercase names to text.
local bibtex = {}

local MONTHS = {}
for name in ('january february march april may june july august september october november december'):gmatch('%a+') do
  MONTHS[name], MONTHS[name:sub(1, 3)], MONTHS[name:sub(1, 4)] = true, true, true
end

---@return integer position after any white space and % comments
local function skip_space(text, position)
  while true do
    position = text:match('^%s*()', position)
    local line_end = text:match('^%%[^\n]*()', position)
    if not line_end then return position end
    position = line_end
  end
end

---@return string? text, integer? end_position
local function parse_quoted(text, start)
  local position = start + 1
  while position do
    position = text:find('["{]', position)
    if position and text:sub(position, position) == '{' then position = text:match('^%b{}()', position)
    elseif position and text:sub(position - 1, position - 1) == '\\' then position = position + 1
    elseif position then return text:sub(start + 1, position - 1), position + 1 end
  end
end

-- An abbreviation that no @string defines becomes a macro, and so is expanded or reported like one.
---@return string? value, integer? end_position
local function parse_value(text, position, strings)
  local parts = {}
  repeat
    position = skip_space(text, position)
    local part, stop = text:match('^(%b{})()', position)
    if part then
      part = part:sub(2, -2)
    elseif text:sub(position, position) == '"' then
      part, stop = parse_quoted(text, position)
    else
      part, stop = text:match('^([^%s,#{}()"=]+)()', position)
      if part and not part:match('^%d') then
        part = strings[part:lower()] or (MONTHS[part:lower()] and part:lower():sub(1, 3)) or '{\\' .. part .. '}'
      end
    end
    if not part then return nil end
    table.insert(parts, part)
    stop = skip_space(text, stop)
    position = stop + 1
  until text:sub(stop, stop) ~= '#'
  return table.concat(parts), position - 1
end

---@return integer? end_position, or nil on a syntax error
local function parse_fields(text, position, fields, strings)
  while true do
    position = skip_space(text, text:match('^[%s,]*()', skip_space(text, position)))
    if text:match('^[})]', position) then return position + 1 end

    local name, value_start = text:match('^([^%s=,{}]+)%s*=()', position)
    if not name then return nil end
    fields[name:lower()], position = parse_value(text, value_start, strings)
    if not position then return nil end
  end
end

-- Adds the file's definitions to `strings`. An entry with a syntax error has `is_malformed`.
---@param text string
---@param strings table<string, string>
---@return table[] entries, string preamble
function bibtex.parse(text, strings)
  local entries = {}
  local preamble = ''
  local position, line, counted = 1, 1, 1
  while true do
    local start = text:find('[@%%]', position)
    if not start then return entries, preamble end
    line = line + select(2, text:sub(counted, start):gsub('\n', ''))
    counted = start

    local kind, body = text:match('^@%s*(%a+)%s*[{(]()', start)
    kind = kind and kind:lower()
    position = body or math.max(start + 1, skip_space(text, start))
    if kind == 'comment' then
      position = text:match('^%b{}()', body - 1) or body
    elseif kind == 'preamble' then
      preamble = preamble .. (parse_value(text, body, strings) or '') .. '\n'
    elseif kind == 'string' then
      position = parse_fields(text, body, strings, strings) or body
    elseif kind then
      local key, fields_start = text:match('^%s*([^%s,}]*)()', body)
      local entry = { type = kind, key = key, line = line, fields = {} }
      local stop = parse_fields(text, fields_start, entry.fields, strings)
      entry.is_malformed = not stop
      position = stop or body
      table.insert(entries, entry)
    end
  end
end

---@param entry table
---@return string
function bibtex.serialize(entry)
  local lines = {}
  for name, value in pairs(entry.fields) do
    local is_macro = name == 'month' and #value == 3 and MONTHS[value]
    table.insert(lines, (is_macro and '  %s = %s,\n' or '  %s = {%s},\n'):format(name, value))
  end
  table.sort(lines)
  return ('@%s{%s,\n%s}\n'):format(entry.type, entry.key, table.concat(lines))
end

return bibtex
