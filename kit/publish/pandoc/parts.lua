-- Finds the figures, tables and alerts in a notebook. tree.lua says how each is left.
local tree = require 'tree'

local parts = {}

-- Removes a \label from inlines. Returns the rest, and the label's name or nil.
local function take_label(inlines)
  local name
  local rest = pandoc.Inlines(inlines):walk({
    Span = function(span)
      if name or not tree.is(span, 'fb-label') then return nil end
      name = span.identifier
      return {}
    end,
  })
  return tree.trim_inlines(rest), name
end

local function captioned(class, id, content, caption)
  local text, label = caption, nil
  if id == '' then text, label = take_label(caption) end
  content:insert(pandoc.Div({ pandoc.Plain(text) }, pandoc.Attr('', { 'fb-caption' })))
  return pandoc.Div(content, pandoc.Attr(label or id, { class }))
end

local function starts_with_image(block)
  return block ~= nil and block.t == 'Para' and block.content[1] ~= nil and block.content[1].t == 'Image'
end

-- As in Quarto, where it has attributes; and where its words hold a claim, which plain alt text could not show.
local function captions_itself(image)
  local has_claim = false
  image.caption:walk({ Link = function(link) has_claim = has_claim or tree.formula_of(link) ~= nil end })
  return has_claim or select(2, take_label(image.caption)) ~= nil or image.identifier ~= '' or #image.classes > 0 or #image.attributes > 0
end

-- Moves an image's words and its label to a part of the given class.
local function wrap_image(class, image)
  local caption, id = image.caption, image.identifier
  image.caption = pandoc.Inlines(pandoc.utils.stringify(caption))
  image.identifier = ''
  return captioned(class, id, pandoc.List({ pandoc.Plain({ image }) }), caption)
end

local MAX_DEFAULT_COLUMN_COUNT = 3

local function set_columns(figure, layout)
  local count = #figure.content:filter(function(block) return tree.is(block, 'fb-subfigure') end)
  local row_count = tonumber(layout['layout-nrow'] or '')
  local column_count = tonumber(layout['layout-ncol'] or '') or (row_count and count / math.max(row_count, 1))
    or (count <= MAX_DEFAULT_COLUMN_COUNT and count or 2)
  if count > 0 then figure.attributes.columns = ('%.0f'):format(math.max(1, math.ceil(column_count))) end
  return figure
end

-- The images that start a paragraph are one figure. Returns it, and whether it took the next block as its caption.
local function figure_of(paragraph, next_block)
  local images = pandoc.List()
  local caption = tree.slice(paragraph.content, 1)
  while caption[1] and caption[1].t == 'Image' do
    images:insert(caption:remove(1))
    tree.trim_inlines(caption)
  end

  local first = images[1]
  local takes_next = false
  local captioning = images:filter(function(image) return #image.caption > 0 and captions_itself(image) end)
  if #images > 1 and #captioning > (captioning[1] == first and 1 or 0) then
    local subfigures = images:map(function(image) return wrap_image('fb-subfigure', image) end)
    return set_columns(captioned('fb-figure', '', subfigures, caption), {}), false
  elseif #caption == 0 and captions_itself(first) then
    caption = first.caption
    first.caption = pandoc.Inlines(pandoc.utils.stringify(caption))
  elseif #caption == 0 and next_block and next_block.t == 'Para' and not starts_with_image(next_block) then
    takes_next = not tree.is(next_block.content[1], 'fb-equation')
    caption = takes_next and next_block.content or caption
  end

  local id = first.identifier
  first.identifier = ''
  return captioned('fb-figure', id, pandoc.List({ pandoc.Plain(images) }), caption), takes_next
end

local function find_figures(blocks)
  local result = pandoc.List()
  local index = 1
  while blocks[index] do
    local block = blocks[index]
    local takes_next = false
    if starts_with_image(block) then block, takes_next = figure_of(block, blocks[index + 1]) end
    result:insert(block)
    index = index + (takes_next and 2 or 1)
  end
  return result
end

local function get_images(block)
  if not starts_with_image(block) then return pandoc.List() end
  local inlines = block.content:filter(function(inline) return not tree.is_space(inline) end)
  return inlines:find_if(function(inline) return inline.t ~= 'Image' end) and pandoc.List() or inlines
end

-- Quarto's figure of several parts: a Div whose last paragraph is the caption. Its images' words are subcaptions.
local function figure_div(div)
  if not div.identifier:match('^fig[-:]') then return nil end
  local content = tree.slice(div.content, 1)
  local last = content[#content]
  local caption = last and last.t == 'Para' and not starts_with_image(last) and content:remove().content or {}

  local images = pandoc.List()
  for _, block in ipairs(content) do images:extend(get_images(block)) end
  local has_subfigures = (#content > 1 or #images > 1)
    and images:find_if(function(image) return #image.caption > 0 or image.identifier ~= '' end)
  if #caption == 0 and #images == 1 and not has_subfigures then caption = images[1].caption end

  local panels = pandoc.List()
  for _, block in ipairs(content) do
    if tree.is(block, 'fb-figure') then
      panels:insert(pandoc.Div(block.content, pandoc.Attr(block.identifier, { 'fb-subfigure' })))
    elseif has_subfigures and #get_images(block) > 0 then
      panels:extend(get_images(block):map(function(image) return wrap_image('fb-subfigure', image) end))
    else
      panels:insert(starts_with_image(block) and pandoc.Plain(block.content) or block)
    end
  end
  return set_columns(captioned('fb-figure', div.identifier, panels, caption), div.attributes)
end

-- Quarto's other way to caption a table: a Div that holds it, and then a paragraph.
local function table_div(div)
  local inner, caption = div.content[1], div.content[2]
  if not div.identifier:match('^tbl[-:]') or not tree.is(inner, 'fb-table') then return nil end
  if #div.content ~= 2 or caption.t ~= 'Para' or #select(2, tree.split_caption(inner)) > 0 then return nil end
  return captioned('fb-table', div.identifier, pandoc.List({ inner.content[1] }), caption.content)
end

local function label_header(header)
  local content, label = take_label(header.content)
  return label and pandoc.Header(header.level, content, pandoc.Attr(label, header.classes, header.attributes))
end

local function table_of(element)
  local caption = tree.inlines_of(element.caption.long)
  local id = element.identifier
  local written = #caption > 0 and caption[#caption].t == 'Str' and caption[#caption].text:match('^{#([^%s}]+)}$')
  if written then
    id = written
    caption:remove()
  end

  element.identifier = ''
  element.caption.long = {}
  return captioned('fb-table', id, pandoc.List({ element }), tree.trim_inlines(caption))
end

local ALERTS = { note = 'Note', tip = 'Tip', important = 'Important', warning = 'Warning', caution = 'Caution' }

local function alert(kind, content, label)
  return pandoc.Div(content, pandoc.Attr('', { 'fb-alert' }, { kind = kind, label = label or ALERTS[kind] }))
end

local function alert_of_quote(quote)
  local first = quote.content[1]
  local mark = first and first.t == 'Para' and first.content[1].t == 'Str' and first.content[1].text
  local kind = mark and mark:lower():match('^%[!(%a+)%]$')
  if not ALERTS[kind] then return nil end

  local content = tree.slice(quote.content, 2)
  local rest = tree.trim_inlines(tree.slice(first.content, 2))
  if #rest > 0 then content:insert(1, pandoc.Para(rest)) end
  return alert(kind, content)
end

local function alert_of_div(div)
  local kind = div.classes[1] and div.classes[1]:match('^callout%-(%a+)$')
  return ALERTS[kind] and alert(kind, div.content, div.attributes.title) or nil
end

-- Quarto's theorems and proofs have their title in an attribute, which no writer prints.
local function title_div(div)
  local title = div.attributes.name
  if not title then return nil end
  div.content:insert(1, pandoc.Para({ pandoc.Strong(title) }))
  return div
end

function parts.find(blocks)
  local marked = blocks:walk({
    Div = function(div) return figure_div(div) or table_div(div) or alert_of_div(div) or title_div(div) end,
    Header = label_header,
    BlockQuote = alert_of_quote,
    Table = table_of,
  })
  return marked:walk({ Blocks = find_figures })
end

return parts
