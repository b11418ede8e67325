-- BibTeX on its way in and out. Pandoc's reader drops what it does not understand, and its writer what BibTeX's oldest
-- styles do not print, so entries are normalized before the one and completed after the other.
local bibtex = require 'bibtex'
local job = require 'job'
local journals = require 'journals'
local tex = require 'tex'
local tree = require 'tree'

local bibliography = {}
local stringify = pandoc.utils.stringify

---@param words string
---@return table<string, boolean>
local function make_set(words)
  local set = {}
  for word in words:gmatch('%S+') do set[word] = true end
  return set
end

-- Only the fields that identify a work are exported. Any other, such as annote or file, may be private.
local PUBLIC_FIELDS = make_set([[address archiveprefix author booktitle chapter doi edition editor eid eprint
  howpublished institution isbn issn journal month number organization pages primaryclass publisher school series title
  type url version volume year]])
local OTHER_PRINTED_FIELDS = make_set('journaltitle subtitle maintitle eventtitle location translator addendum note')
local VERBATIM_FIELDS = make_set('doi url eprint file crossref xdata ids')
local STANDARD_TYPES = make_set([[article book booklet inbook incollection inproceedings manual mastersthesis misc
  phdthesis proceedings techreport unpublished]])
local INVISIBLE_COMMANDS = make_set('relax protect allowbreak linebreak nobreak unskip xspace hspace noopsort')

---@return string
local function expand_macros(value, preamble)
  local uses_preamble = false
  local expanded = value:gsub('\\(%a+)', function(name)
    if not preamble:find('\\' .. name .. '%f[%A]') then return journals[name] end
    uses_preamble = true
  end)
  if not uses_preamble then return expanded end

  local ok, document = pcall(pandoc.read, preamble .. '\n' .. expanded, 'latex+raw_tex')
  local paragraph = ok and document.blocks[#document.blocks]
  if not paragraph or paragraph.t ~= 'Para' then return expanded end
  return tree.trim(pandoc.write(pandoc.Pandoc({ paragraph }), 'latex'))
end

-- A title that reads "100 % humidity" means the sign, though TeX would start a comment there.
---@return string
local function escape_signs(value)
  return (value:gsub('(\\*)([%%&#])', function(slashes, sign)
    return slashes .. ('\\'):rep(1 - #slashes % 2) .. sign
  end))
end

---@return string? what pandoc would drop from the value
local function find_unreadable_text(value)
  if not value:find('[\\$]') then return nil end
  local ok, document = pcall(pandoc.read, value, 'latex+raw_tex')
  if not ok then return 'TeX that cannot be parsed' end

  local command
  local function check_raw(raw)
    local name = raw.text:match('^\\(%a+)')
    if command or not name or INVISIBLE_COMMANDS[name] then return end
    command = 'the undefined macro or abbreviation \\' .. name
  end
  document:walk({ RawInline = check_raw, RawBlock = check_raw })
  return command
end

local function normalize_entry(entry, preamble)
  local location = ('%s:%d: entry %s'):format(entry.path, entry.line, entry.key)
  local near = job.text:find('@' .. entry.key, 1, true) and '@' .. entry.key or entry.key
  if entry.is_malformed then job.problem(near, '%s is not valid BibTeX; check its braces and commas', location) end

  for name, value in pairs(entry.fields) do
    if not VERBATIM_FIELDS[name] then
      value = expand_macros(escape_signs(value), preamble)
      local unreadable = (PUBLIC_FIELDS[name] or OTHER_PRINTED_FIELDS[name]) and find_unreadable_text(value)
      if unreadable then
        job.problem(near, '%s has %s in its %s; write the text out, or define it with @string or @preamble',
          location, unreadable, name)
      end
      entry.fields[name] = value
    end
  end
end

-- The cited entries of the files, and those that they inherit from, normalized.
---@param files { path: string, text: string }[]
---@param cited_keys table<string, boolean> with '*' for all
---@return table[]
function bibliography.select_entries(files, cited_keys)
  local entries, by_key, strings, preamble = pandoc.List(), {}, {}, ''
  for _, file in ipairs(files) do
    local parsed, own_preamble = bibtex.parse(file.text, strings)
    preamble = preamble .. own_preamble
    for _, entry in ipairs(parsed) do
      entry.path = file.path
      entries:insert(entry)
      by_key[entry.key] = entry
    end
  end

  local function select_entry(entry)
    if not entry or entry.is_selected then return end
    entry.is_selected = true
    normalize_entry(entry, preamble)
    local parents = (entry.fields.crossref or '') .. ',' .. (entry.fields.xdata or '')
    for key in parents:gmatch('[^,%s]+') do select_entry(by_key[key]) end
  end
  for _, entry in ipairs(entries) do
    if cited_keys['*'] or cited_keys[entry.key] then select_entry(entry) end
  end
  return entries:filter(function(entry) return entry.is_selected end)
end

-- Braces keep a corporate name from being split into given and family names.
---@return string?
local function format_names(names)
  if not names then return nil end
  local function join_parts(name, ...)
    local parts = pandoc.List()
    for _, key in ipairs({ ... }) do parts:insert(name[key] and tex.escape(stringify(name[key])) or '') end
    return tree.trim(table.concat(parts, ' '))
  end

  return table.concat(pandoc.List(names):map(function(name)
    local literal = name.literal and join_parts(name, 'literal')
    if literal then return literal == 'others' and literal or '{' .. literal .. '}' end
    local family = join_parts(name, 'dropping-particle', 'non-dropping-particle', 'family')
    if not name.given then return '{' .. family .. '}' end
    local suffix = name.suffix and join_parts(name, 'suffix') .. ', ' or ''
    return ('%s, %s%s'):format(family, suffix, join_parts(name, 'given'))
  end), ' and ')
end

local function complete_entry(entry, reference, original)
  entry.fields.author = format_names(reference.author)
  entry.fields.editor = format_names(reference.editor)
  for _, name in ipairs({ 'doi', 'url', 'isbn', 'issn' }) do
    local value = reference[name] or reference[name:upper()]
    entry.fields[name] = value and stringify(value)
  end
  for name, value in pairs(original and original.fields or {}) do entry.fields[name] = value end
  if entry.fields.title then -- BibTeX would lowercase the \Delta of $\Delta x$
    entry.fields.title = entry.fields.title:gsub('%f[\\$]%$[^$]+%$', '{%0}')
  end
  if original and STANDARD_TYPES[original.type] then entry.type = original.type end

  for name, value in pairs(entry.fields) do
    local is_public = PUBLIC_FIELDS[name] or (name == 'note' and job.natbib) -- BibTeX's styles print the note
    entry.fields[name] = is_public and (VERBATIM_FIELDS[name] and value or tex.replace_symbols(value)) or nil
  end
  return entry
end

-- The .bib file of a paper. An entry that came as BibTeX keeps its author's own text.
---@param references table[] in CSL
---@return string
function bibliography.export(references)
  local originals = {}
  for _, entry in ipairs((bibtex.parse(job.asset('cited.bib') or '', {}))) do originals[entry.key] = entry end

  return table.concat(pandoc.List(references):map(function(reference)
    local document = pandoc.Pandoc({}, { references = { reference } })
    local written = pandoc.write(document, 'bibtex', { wrap_text = 'wrap-none' })
    local entry = bibtex.parse(written, {})[1]
    entry.key = stringify(reference.id)
    local parent = originals[entry.key] and originals[originals[entry.key].fields.crossref]
    if parent and entry.fields.booktitle then
      entry.fields.booktitle = parent.fields.booktitle or parent.fields.title
    end
    return bibtex.serialize(complete_entry(entry, reference, originals[entry.key]))
  end), '\n')
end

return bibliography
