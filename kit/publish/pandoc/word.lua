-- The last filter for Word, whose file pandoc then writes itself.
package.path = pandoc.path.directory(PANDOC_SCRIPT_FILE) .. '/?.lua'

local job = require 'job'
local printed = require 'printed'
local table_layout = require 'table_layout'
local tree = require 'tree'
local word_maths = require 'word_maths'
local words_in = require 'words'

local stringify = pandoc.utils.stringify
local LINE_WIDTH = 34 -- in ems, of Word's default page and type

local function styled(style, blocks, id)
  return pandoc.Div(blocks, pandoc.Attr(id or '', {}, { ['custom-style'] = style }))
end

local function maths(span)
  if not tree.is(span, 'fb-equation') and not tree.is(span, 'fb-maths') then return nil end
  local element = span.content[1]
  local text = word_maths.simplify(element.text)
  if not text:find('\\begin') and text:find('\\\\', 1, true) then text = '\\begin{gathered}' .. text .. '\\end{gathered}' end
  if span.attributes.number then text = ('%s\\qquad\\text{(%s)}'):format(text, span.attributes.number) end
  element.text = text

  local converted = pandoc.write(pandoc.Pandoc({ pandoc.Plain({ element }) }), 'html', { html_math_method = 'mathml' })
  if not converted:find('<math', 1, true) then
    job.problem(span.attributes.near, 'Word cannot show this equation; write it more plainly, or leave Word out with --no-docx')
  end
  return pandoc.Span({ element }, pandoc.Attr(span.identifier))
end

local function image(element)
  local file, stand_in = printed.file_of(element)
  if not file then return stand_in end
  element.src = file
  element.title = ''
  return element
end

local function to_paragraphs(blocks)
  return blocks:map(function(block) return block.t == 'Plain' and pandoc.Para(block.content) or block end)
end

-- Tables with no paragraph between them are merged into one, so an empty one follows each.
local function lay_out_table(element)
  local parts = table_layout.split(element, LINE_WIDTH, false)
  local blocks = pandoc.List()
  for _, part in ipairs(#parts > 1 and parts or { element }) do
    blocks:extend({ part, pandoc.RawBlock('openxml', '<w:p/>') })
  end
  return blocks
end

local function part(div)
  if tree.is(div, 'fb-alert') then
    return pandoc.BlockQuote({ pandoc.Para({ pandoc.Strong(div.attributes.label) }) } .. div.content)
  end
  if tree.is(div, 'fb-subfigure') then
    local content, caption = tree.split_caption(div)
    local label = { pandoc.Str('(' .. div.attributes.letter .. ')'), pandoc.Space() }
    return { styled('Captioned Figure', to_paragraphs(content), div.identifier), styled('Image Caption', { pandoc.Para(label .. caption) }) }
  end
  if not tree.is(div, 'fb-figure') and not tree.is(div, 'fb-table') then return nil end

  local content, caption = tree.split_caption(div)
  local label = div.attributes.label
  local captions = label and { pandoc.Para({ pandoc.Strong(label .. '.'), pandoc.Space() } .. caption) } or {}
  if tree.is(div, 'fb-table') then return { styled('Table Caption', captions, div.identifier) } .. lay_out_table(content[1]) end
  return { styled('Captioned Figure', to_paragraphs(content), div.identifier), styled('Image Caption', captions) }
end

local function header(element)
  element.level = element.level - 1
  if element.attributes.number then element.content:insert(1, pandoc.Str(element.attributes.number .. '\u{2003}')) end
  return element
end

local function claims_appendix(sections, words)
  local blocks = pandoc.List({ pandoc.Header(2, printed.CLAIMS_TITLE), pandoc.Para(printed.CLAIMS_INTRODUCTION) })
  for _, section in ipairs(sections) do
    blocks:insert(pandoc.Header(3, printed.section_name(section, words)))
    blocks:insert(pandoc.DefinitionList(section.entries:map(function(entry)
      local lines = pandoc.List({ pandoc.Code(entry.formula), pandoc.Str(' → ' .. entry.measured) })
      if entry.command ~= '' then lines:extend({ pandoc.LineBreak(), pandoc.Code(entry.command) }) end
      return { entry.text, { { pandoc.Para(lines) } } }
    end)))
  end
  return blocks
end

local function author_line(div)
  local author = tree.author_of(div)
  local line = pandoc.List(author.name)
  for _, detail in ipairs({ 'affiliation', 'email' }) do
    if author[detail] then line:extend({ pandoc.LineBreak() } .. author[detail]) end
  end
  return pandoc.Inlines(line)
end

function Pandoc(document)
  local words = words_in(stringify(document.meta.lang))
  local blocks = document.blocks
  local sections = printed.list_claims(blocks)
  blocks = printed.explain_retractions(blocks)
  if job.appendix and #sections > 0 then blocks:extend(claims_appendix(sections, words)) end
  blocks = printed.plain_links(blocks):walk({ Span = maths, Image = image }):walk({ Div = part, Header = header })

  local front = tree.take_front(blocks)
  local meta = { lang = document.meta.lang, author = front.author:map(author_line) }
  for _, kind in ipairs({ 'title', 'subtitle', 'date' }) do
    if #front[kind] > 0 then meta[kind] = tree.inlines_of(front[kind]) end
  end
  meta.abstract = front.abstract[1] and front.abstract[1].content
  meta['abstract-title'] = words.abstract
  if front.keywords[1] then
    blocks:insert(1, pandoc.Para({ pandoc.Strong(words.keywords .. '.'), pandoc.Space() } .. tree.inlines_of(front.keywords)))
  end

  job.save('write')
  return pandoc.Pandoc(blocks, meta)
end
