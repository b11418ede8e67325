-- The title, the authors and the abstract, from the front matter or from the top of the notebook.
local authors = require 'authors'
local job = require 'job'
local tree = require 'tree'
local unsupported = require 'unsupported'

local front = {}
local stringify = pandoc.utils.stringify
local type_of = pandoc.utils.type

local RUNS_CODE = 'a notebook runs no code and includes no files'
local REFUSED = {
  ['filters'] = RUNS_CODE,
  ['header-includes'] = RUNS_CODE,
  ['include-in-header'] = RUNS_CODE,
  ['include-before'] = RUNS_CODE,
  ['include-before-body'] = RUNS_CODE,
  ['include-after'] = RUNS_CODE,
  ['include-after-body'] = RUNS_CODE,
  ['template'] = 'name a template with make paper JOURNAL=FILE',
}

local DATE_KEYWORDS = { today = true, now = true, ['last-modified'] = true }

local inlines_of = tree.meta_inlines
local joined = tree.join_meta

local function part(kind, inlines, id)
  return pandoc.Div({ pandoc.Plain(inlines) }, pandoc.Attr(id or '', { 'fb-' .. kind }))
end

-- The first heading is the title if it is of the first level, unless the front matter has another.
local function take_title(meta, blocks)
  local header, index = blocks:find_if(function(block) return block.t == 'Header' end)
  if header and header.level == 1 and (not meta.title or stringify(meta.title) == stringify(header)) then
    blocks:remove(index)
    return part('title', header.content, header.identifier)
  end
  return part('title', meta.title and inlines_of(meta.title) or pandoc.Inlines(job.name))
end

-- A section named Abstract serves too: a Git host shows it as prose, and its numbers can be claims.
local function take_abstract(meta, blocks, words)
  local header, index = blocks:find_if(function(block) return block.t == 'Header' end)
  local name = header and pandoc.text.lower(stringify(header))
  if name == 'abstract' or name == pandoc.text.lower(words.abstract) then
    if meta.abstract then job.problem('abstract:', 'there are two abstracts: this one, and a section') end
    local content = pandoc.List()
    blocks:remove(index)
    while blocks[index] and blocks[index].t ~= 'Header' do content:insert(blocks:remove(index)) end
    return pandoc.Div(content, pandoc.Attr(header.identifier, { 'fb-abstract' }))
  end

  if not meta.abstract then return nil end
  local content = type_of(meta.abstract) == 'Blocks' and meta.abstract or { pandoc.Para(inlines_of(meta.abstract)) }
  return pandoc.Div(content, pandoc.Attr('', { 'fb-abstract' }))
end

-- Puts these parts first in the body, so that every later step treats them as it does the prose.
function front.gather(meta, blocks, words)
  local parts = pandoc.List({ take_title(meta, blocks) })
  if meta.thanks then parts[1].content[1].content:insert(pandoc.Note({ pandoc.Para(inlines_of(meta.thanks)) })) end
  for _, key in ipairs({ 'subtitle', 'description' }) do
    if meta[key] then parts:insert(part('subtitle', inlines_of(meta[key]))) end
  end
  parts:extend(authors.read(meta):map(function(spans) return part('author', spans) end))
  if DATE_KEYWORDS[stringify(meta.date or '')] then
    job.problem('date:', "date is '%s', which would change with every build; write the date itself", stringify(meta.date))
  end
  if meta.date then parts:insert(part('date', inlines_of(meta.date))) end
  if meta.keywords then parts:insert(part('keywords', joined(meta.keywords, ','))) end
  parts:extend({ take_abstract(meta, blocks, words) })
  parts = unsupported.check_blocks(pandoc.Blocks(parts))
  parts:extend(blocks)
  return pandoc.Blocks(parts)
end

local function as_text(value)
  local kind = type_of(value)
  if kind == 'boolean' then return value end
  if kind == 'List' then return value:map(as_text) end
  if kind ~= 'table' then return stringify(value) end

  local map = {}
  for key, item in pairs(value) do map[key] = as_text(item) end
  return map
end

function front.text_of(meta, key)
  return meta[key] ~= nil and stringify(joined(meta[key], ',')) or nil
end

-- The front matter as plain text, which is all that a journal's template is given of it.
function front.settings(meta)
  local settings = {}
  for key, value in pairs(meta) do
    if REFUSED[key] then job.problem(key .. ':', '%s is not used: %s', key, REFUSED[key]) end
    settings[key] = as_text(value)
  end
  return settings
end

function front.language(meta)
  local lang = front.text_of(meta, 'lang') or 'en'
  if lang:match('^%a%a%a?$') or lang:match('^%a%a%a?[-_][%w-]+$') then return (lang:gsub('_', '-')) end
  job.problem('lang:', "lang takes a language's code, such as de or pt-BR, not '%s'", lang)
  return 'en'
end

return front
