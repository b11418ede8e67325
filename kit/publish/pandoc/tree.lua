-- Small helpers for pandoc's document tree, and for the parts that read.lua leaves in it:
--   Div.fb-title, fb-subtitle, fb-author, fb-date, fb-keywords, fb-abstract   first, in the body
--   Div.fb-figure, fb-table     their content, then a Div.fb-caption; `number` and `label` are attributes
--   Div.fb-subfigure            the same, inside a figure that has `columns`; `letter` is an attribute
--   Div.fb-alert                with the attributes `kind` and `label`
--   Span.fb-equation            around display maths
--   Link.fb-reference           to a numbered part, whose `number` and `word` are attributes
local tree = {}

function tree.trim(text)
  return (text:match('^%s*(.-)%s*$'))
end

function tree.is(element, class)
  return element ~= nil and element.classes ~= nil and element.classes:includes(class)
end

function tree.is_space(inline)
  return inline.t == 'Space' or inline.t == 'SoftBreak' or inline.t == 'LineBreak'
end

function tree.trim_inlines(inlines)
  while #inlines > 0 and tree.is_space(inlines[1]) do inlines:remove(1) end
  while #inlines > 0 and tree.is_space(inlines[#inlines]) do inlines:remove() end
  return inlines
end

function tree.slice(list, first, last)
  local part = pandoc.List()
  for i = first, last or #list do part:insert(list[i]) end
  return part
end

function tree.inlines_of(blocks)
  return pandoc.utils.blocks_to_inlines(blocks, { pandoc.Space() })
end

-- A value of the front matter as a list, however it was written.
function tree.meta_list(value)
  if value == nil then return pandoc.List() end
  return pandoc.utils.type(value) == 'List' and value or pandoc.List({ value })
end

function tree.meta_inlines(value)
  local kind = pandoc.utils.type(value)
  if kind == 'Inlines' then return value end
  if kind == 'Blocks' then return tree.inlines_of(value) end
  if kind == 'table' then return tree.meta_inlines(value.name or '') end
  return pandoc.Inlines(pandoc.utils.stringify(value))
end

function tree.join_meta(values, separator)
  local inlines = pandoc.Inlines({})
  for index, value in ipairs(tree.meta_list(values)) do
    if index > 1 then inlines:extend({ pandoc.Str(separator), pandoc.Space() }) end
    inlines:extend(tree.meta_inlines(value))
  end
  return inlines
end

local MEDIA_KINDS = {}
for kind, extensions in pairs({
  image = 'svg png jpg jpeg jfif gif webp avif apng bmp ico', video = 'mp4 m4v webm mov ogv', audio = 'mp3 m4a wav ogg opus flac',
}) do
  for extension in extensions:gmatch('%w+') do MEDIA_KINDS[extension] = kind end
end

-- How a browser shows what an Image names: as "image", "video" or "audio", or nil if it does not.
function tree.get_media_kind(source)
  local extension = source:gsub('[?#].*', ''):lower():match('%.(%w+)$')
  return MEDIA_KINDS[extension] or (tree.has_scheme(source) and extension ~= 'pdf' and 'image' or nil)
end

-- The formula of a link that is a claim, or nil.
function tree.formula_of(link)
  return link.title:match('^%s*=%s*(.-)%s*$')
end

-- The same for formulas that differ only in their spaces, which readers of Markdown fold in different ways.
function tree.formula_key(formula)
  return (formula:gsub('\u{a0}', ''):gsub('%s', ''))
end

function tree.has_scheme(address)
  return address:match('^%a[%w+.-]*:') ~= nil or address:match('^//') ~= nil
end

function tree.unescape_address(address)
  return (address:gsub('%%(%x%x)', function(code) return string.char(tonumber(code, 16)) end))
end

-- Takes the title and its like off the front of the body. Each kind gives a list of Divs.
function tree.take_front(blocks)
  local front = {}
  for _, kind in ipairs({ 'title', 'subtitle', 'author', 'date', 'keywords', 'abstract' }) do
    front[kind] = pandoc.List()
    while tree.is(blocks[1], 'fb-' .. kind) do front[kind]:insert(blocks:remove(1)) end
  end
  return front
end

-- An author's name, affiliation, email and url, each as inlines if it was given.
function tree.author_of(div)
  local author = {}
  for _, span in ipairs(div.content[1].content) do author[span.classes[1]] = span.content end
  return author
end

-- A figure's or a table's content, and its caption.
function tree.split_caption(div)
  local content = tree.slice(div.content, 1)
  local caption = content:remove()
  return content, tree.inlines_of(caption.content)
end

return tree
