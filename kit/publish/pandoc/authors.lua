-- The authors of the front matter, in the spellings of pandoc, Quarto and the Journal of Open Source Software.
local job = require 'job'
local tree = require 'tree'

local authors = {}
local stringify = pandoc.utils.stringify
local type_of = pandoc.utils.type

---@return pandoc.List of the values that `map` has for the space-separated keys
local function get_values(map, keys)
  local values = pandoc.List()
  for key in keys:gmatch('%S+') do values:extend({ map[key] }) end
  return values
end

local function format_name(author)
  if type_of(author) ~= 'table' then return tree.meta_inlines(author) end
  if author.name or author.literal then return format_name(author.name or author.literal) end
  return tree.join_meta(get_values(author, 'given given-names first firstname dropping-particle non-dropping-particle '
    .. 'family family-names surname last lastname suffix'), '')
end

local function format_affiliation(affiliation)
  if type_of(affiliation) ~= 'table' then return tree.meta_inlines(affiliation) end
  return tree.join_meta(get_values(affiliation, 'group department name address city region state country'), ',')
end

-- Affiliations by the keys that refer to them. A list's entries are numbered unless they have an index or an id.
local function index_affiliations(meta, people)
  local by_key = {}
  local function add_entry(entry, default_key)
    local key = type_of(entry) == 'table' and (entry.index or entry.id) or default_key
    if key then by_key[stringify(key)] = format_affiliation(entry) end
  end

  for index, entry in ipairs(tree.meta_list(meta.affiliations or meta.affiliation or meta.institute)) do
    add_entry(entry, tostring(index))
    if type_of(entry) == 'table' and #format_affiliation(entry) == 0 then
      for key, value in pairs(entry) do add_entry(value, key) end
    end
  end
  for _, person in ipairs(people) do
    if type_of(person) == 'table' then
      for _, entry in ipairs(tree.meta_list(person.affiliation or person.affiliations)) do add_entry(entry) end
    end
  end
  return by_key
end

local function resolve_affiliations(written, by_key)
  local names = pandoc.List()
  for _, entry in ipairs(tree.meta_list(written)) do
    local is_map = type_of(entry) == 'table'
    local keys = is_map and (entry.ref and stringify(entry.ref) or '') or stringify(entry)
    local first_key = keys:match('[^,%s]+')
    if (is_map and entry.ref) or keys:match('^%d[%d,%s]*$') or (first_key and by_key[keys:match('[^,]*')]) then
      for key in keys:gmatch('[^,%s]+') do
        if not by_key[key] then job.problem('affiliation', 'no entry of affiliations has the index or id %s', key) end
        names:extend({ by_key[key] })
      end
    else
      names:insert(format_affiliation(entry))
    end
  end
  return tree.join_meta(names, ';')
end

-- Each author as a list of Spans, whose first class is one of name, affiliation, email and url.
---@param meta pandoc.Meta
---@return pandoc.List
function authors.read(meta)
  local people = tree.meta_list(meta.author or meta.authors)
  local by_key = index_affiliations(meta, people)
  local function get_affiliation(person)
    return type(person) == 'table' and (person.affiliation or person.affiliations or person.institute) or nil
  end
  local shared_affiliation = not people:find_if(get_affiliation) and get_affiliation(meta)

  return people:map(function(person)
    local details = type_of(person) == 'table' and person or {}
    local spans = pandoc.List()
    local function add_span(class, inlines)
      if #inlines > 0 then spans:insert(pandoc.Span(inlines, pandoc.Attr('', { class, 'fb-detail' }))) end
    end

    add_span('name', format_name(person))
    if #spans == 0 then job.problem('author', 'an author needs a name') end
    add_span('affiliation', resolve_affiliations(get_affiliation(person) or shared_affiliation or nil, by_key))
    add_span('email', pandoc.Inlines(stringify(details.email or '')))
    local orcid = details.orcid and 'https://orcid.org/' .. stringify(details.orcid):match('[^/]*$')
    add_span('url', pandoc.Inlines(stringify(details.url or orcid or '')))
    return spans
  end)
end

return authors
