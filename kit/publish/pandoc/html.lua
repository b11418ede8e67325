-- The HTML that notebooks hold. The site keeps it; a paper gets what it means.
local job = require 'job'
local tree = require 'tree'

local html = {}

function html.escape(text)
  return (text:gsub('[&<>"]', { ['&'] = '&amp;', ['<'] = '&lt;', ['>'] = '&gt;', ['"'] = '&quot;' }))
end

local function is_html(element)
  return (element.t == 'RawInline' or element.t == 'RawBlock') and element.format:match('^html') ~= nil
end

-- "del" for <del>, "/del" for </del>, and nil for anything that is no tag.
local function tag_of(element)
  local name = is_html(element) and element.text:match('^%s*<(/?%a[%w-]*)')
  return name and name:lower() or nil
end

local function next_attribute(text, at)
  for _, value_pattern in ipairs({ '%s*=%s*"([^"]*)"', "%s*=%s*'([^']*)'", '%s*=%s*([^%s>]+)', '(.-)' }) do
    local name, value, stop = text:match('^%s+([^%s=>/]+)' .. value_pattern .. '()', at)
    if name then return name:lower(), value:gsub('&amp;', '&'), stop end
  end
end

-- Calls `change` with each attribute of each opening tag. If it returns text, that is the attribute's new value.
function html.rewrite_attributes(text, change)
  local parts = {}
  local copied = 1
  local name, at = text:match('<(%a[%w-]*)()')
  while at do
    local attribute, value, stop = next_attribute(text, at)
    if attribute then
      local changed = change(attribute, value)
      if changed then
        table.insert(parts, ('%s %s="%s"'):format(text:sub(copied, at - 1), attribute, changed))
        copied = stop
      end
      at = stop
    elseif name:lower() == 'script' or name:lower() == 'style' then
      break
    else
      name, at = text:match('<(%a[%w-]*)()', at)
    end
  end
  return table.concat(parts) .. text:sub(copied)
end

local function attributes_of(text)
  local attributes = {}
  html.rewrite_attributes(text, function(name, value) attributes[name] = value end)
  return attributes
end

-- Replaces each stretch from a tag to its end with what `makers[tag]` makes of the inside and the opening tag.
local function pair_tags(elements, makers)
  local index = #elements
  while index >= 1 do
    local tag = tag_of(elements[index])
    local function closes(element) return tag_of(element) == '/' .. tag end
    local last = makers[tag] and select(2, elements:find_if(closes, index))
    if last then
      local made = makers[tag](tree.slice(elements, index + 1, last - 1), elements[index].text)
      for _ = index + 1, last do elements:remove(index + 1) end
      elements[index] = made
    end
    index = index - 1
  end
  return elements
end

local function has_html(elements)
  return elements:find_if(is_html) ~= nil
end

local function pairing(makers)
  return function(elements) return has_html(elements) and pair_tags(elements, makers) or nil end
end

local function strike_blocks(blocks)
  local function strike(block)
    block.content = { pandoc.Strikeout(block.content) }
    return block
  end
  return pandoc.Div(pandoc.Blocks(blocks):walk({ Para = strike, Plain = strike }))
end

local function drop_comment(raw)
  if is_html(raw) and raw.text:match('^%s*<!%-%-.*%-%->%s*$') then return {} end
end

-- For every format: comments go, and <del> becomes what ~~ is.
function html.simplify(blocks)
  return blocks:walk({
    RawInline = drop_comment,
    RawBlock = drop_comment,
    Inlines = pairing({ del = function(inside) return pandoc.Strikeout(inside) end }),
    Blocks = pairing({ del = strike_blocks }),
  })
end

-- The names that links can reach inside the HTML.
function html.anchors(blocks)
  local anchors = pandoc.List()
  local function collect(raw)
    html.rewrite_attributes(raw.text, function(name, value)
      if name == 'id' or name == 'name' then anchors:insert(value) end
    end)
  end
  blocks:walk({ RawInline = collect, RawBlock = collect })
  return anchors
end

local INLINE_MAKERS = {
  a = function(inside, tag) return pandoc.Link(inside, attributes_of(tag).href or '') end,
  code = function(inside) return pandoc.Code(pandoc.utils.stringify(pandoc.Inlines(inside))) end,
}
for tags, make in pairs({
  ['b strong'] = pandoc.Strong, ['i em var cite'] = pandoc.Emph, ['s strike'] = pandoc.Strikeout,
  ['u ins'] = pandoc.Underline, ['sub'] = pandoc.Subscript, ['sup'] = pandoc.Superscript,
}) do
  for tag in tags:gmatch('%a+') do INLINE_MAKERS[tag] = function(inside) return make(inside) end end
end

-- Pandoc has read the Markdown inside these, so it goes back to HTML to be read with its tags.
local function reread(name)
  return function(inside, tag)
    local written = pandoc.write(pandoc.Pandoc(inside), 'html', { html_math_method = 'mathjax' })
    return pandoc.Div(pandoc.read(('%s%s</%s>'):format(tag, written, name), 'html+tex_math_single_backslash').blocks)
  end
end

local BLOCK_MAKERS = {}
for name in ('table ul ol dl blockquote h1 h2 h3 h4 h5 h6'):gmatch('%w+') do BLOCK_MAKERS[name] = reread(name) end

local WRAPPERS = ' figure figcaption picture source track div p span center details summary small kbd abbr mark section '

local function printed_inline(raw)
  local tag = tag_of(raw)
  if not is_html(raw) then return nil end
  if not tag or tag:match('^/') or WRAPPERS:find(' ' .. tag .. ' ', 1, true) then return {} end
  if tag == 'br' then return { pandoc.LineBreak() } end

  local attributes = attributes_of(raw.text)
  local picture = tag == 'img' and attributes.src or attributes.poster or (tag == 'object' and attributes.data)
  if picture then
    -- In a Span it starts no figure, as it starts none on the site.
    return { pandoc.Span({ pandoc.Image(attributes.alt or '', picture, '', { width = attributes.width }) }) }
  end
  job.notice(raw.text, 'a paper has no place for <%s>, so only the site shows it', tag)
  return {}
end

-- A ```{=html} block arrives whole, and not a tag at a time.
---@return boolean
local function has_text(raw)
  return is_html(raw) and pandoc.utils.stringify(pandoc.read(raw.text, 'html').blocks):match('%S') ~= nil
end

local function printed_block(raw)
  if tag_of(raw) == 'hr' then return pandoc.HorizontalRule() end
  if tag_of(raw) == 'pre' or has_text(raw) then return pandoc.read(raw.text, 'html').blocks end
  local inlines = printed_inline(raw)
  if inlines then return #inlines > 0 and pandoc.Para(inlines) or {} end
end

function html.for_print(blocks)
  local paired = blocks:walk({ Blocks = pairing(BLOCK_MAKERS) }):walk({ Inlines = pairing(INLINE_MAKERS) })
  return paired:walk({ RawInline = printed_inline, RawBlock = printed_block })
end

return html
