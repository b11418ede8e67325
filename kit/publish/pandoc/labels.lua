-- Names and numbers the sections, figures, tables and equations, and settles every reference to them.
local html = require 'html'
local job = require 'job'
local tree = require 'tree'

local labels = {}
local stringify = pandoc.utils.stringify

local targets = {} -- by name: { kind, number } if it is numbered, else {}
local aliases = {} -- pandoc's own name for a heading, where a Git host's is another
local counts = { fig = 0, tbl = 0, eq = 0 }

local function declare(name, target)
  if name == '' then return end
  if targets[name] then job.problem(name, 'the label %s is given twice', name) end
  targets[name] = target or {}
end

local function next_number(kind)
  counts[kind] = counts[kind] + 1
  return tostring(counts[kind])
end

-- The anchors that Git hosts give headings, so that a link works in both places.
function labels.name_headings(blocks)
  local taken = {}
  return blocks:walk({
    Header = function(header)
      if header.identifier == '' then
        local text = stringify(header):gsub('[!-,./:-@[-^`{-~]', ''):gsub('_', '\\_'):gsub(' ', '-')
        local base = pandoc.read('# ' .. text, 'gfm-emoji').blocks[1].identifier
        local repeats = 0
        header.identifier = base
        while taken[header.identifier] do
          repeats = repeats + 1
          header.identifier = base .. '-' .. repeats
        end
      end
      taken[header.identifier] = true
      local alias = pandoc.read('# ' .. stringify(header):gsub('[!-,/:-@[-^`{-~]', ''), 'markdown').blocks[1].identifier
      aliases[alias] = aliases[alias] or header.identifier
      return header
    end,
  })
end

-- "Appendix: Convergence" and "Convergence {.appendix}" are both an appendix named Convergence.
local function mark_appendix(header, words)
  local first = header.content[1] and header.content[1].t == 'Str' and header.content[1].text or ''
  for _, word in ipairs({ 'Appendix', words.appendix }) do
    if (first == word .. ':' or first == word .. '.') and #header.content > 2 then
      header.content = tree.slice(header.content, 3)
      header.classes:insert('appendix')
      return
    end
    if stringify(header) == word then header.classes:insert('appendix') end
  end
end

-- The highest sections become the second level, under the title.
function labels.level_headings(blocks, words)
  local highest = 6
  blocks:walk({ Header = function(header) highest = math.min(highest, header.level) end })
  return blocks:walk({
    Header = function(header)
      header.level = math.min(header.level - highest + 2, 6)
      if header.level == 2 then mark_appendix(header, words) end
      return header
    end,
  })
end

local function format_letter(index)
  return string.char(97 + (index - 1) % 26):rep((index + 25) // 26)
end

local sections = { 0, 0, 0 }
local in_appendix = false
local is_unnumbered = false -- and so are its subsections

local function number_section(header)
  local depth = header.level - 1
  if depth == 1 then is_unnumbered = tree.is(header, 'unnumbered') end
  if depth > #sections or is_unnumbered or tree.is(header, 'unnumbered') then
    declare(header.identifier)
    return nil
  end

  if tree.is(header, 'appendix') and not in_appendix then
    in_appendix = true
    sections[1] = 0
  end
  sections[depth] = sections[depth] + 1
  for deeper = depth + 1, #sections do sections[deeper] = 0 end

  local numbers = tree.slice(sections, 1, depth)
  if in_appendix then numbers[1] = format_letter(numbers[1]):upper() end
  header.attributes.number = table.concat(numbers, '.')
  declare(header.identifier, { kind = in_appendix and 'appendix' or 'sec', number = header.attributes.number })
  return header
end

local function name_from_file(div)
  local image = div.content[1].content and div.content[1].content[1]
  if not image or image.t ~= 'Image' then return '' end
  local stem = tree.unescape_address(image.src):match('([^/]*)$'):gsub('%.[^.]*$', ''):gsub('[%s_]', '-')
  return utf8.len(stem) and 'fig-' .. pandoc.text.lower(stem) or ''
end

-- LaTeX refers to a subfigure through its figure, which therefore needs a label.
local function number_subfigures(figure)
  if figure.identifier == '' then figure.identifier = 'fb-figure-' .. figure.attributes.number end
  local count = 0
  return figure:walk({
    Div = function(div)
      if not tree.is(div, 'fb-subfigure') then return nil end
      count = count + 1
      local letter = format_letter(count)
      div.attributes.letter = letter
      declare(div.identifier, { kind = 'fig', number = figure.attributes.number .. letter, parent = figure.identifier, letter = letter })
      return div
    end,
  })
end

local function number_part(div, words)
  local kind = (tree.is(div, 'fb-figure') and 'fig') or (tree.is(div, 'fb-table') and 'tbl')
  if tree.is(div, 'fb-subfigure') then return nil end
  local is_captioned = kind and (div.attributes.columns or #select(2, tree.split_caption(div)) > 0)
  if not kind or (not is_captioned and div.identifier == '') then
    declare(div.identifier)
    return nil
  end

  div.attributes.number = next_number(kind)
  div.attributes.label = words[kind] .. '\u{a0}' .. div.attributes.number
  declare(div.identifier, { kind = kind, number = div.attributes.number })
  return div.attributes.columns and number_subfigures(div) or div
end

-- After the labels that were written, so that those come first. A file shown twice names its first figure.
local function name_figure(div)
  if not tree.is(div, 'fb-figure') or div.identifier ~= '' then return nil end
  local name = name_from_file(div)
  if name == '' or targets[name] then return nil end
  div.identifier = name
  declare(name, div.attributes.number and { kind = 'fig', number = div.attributes.number })
  return div
end

-- Each labelled row of an align gets its \tag. `labels` lists them as "name=number".
local function number_rows(span, maths)
  local found = pandoc.List()
  maths.text = maths.text:gsub('\\label{([^}]*)}', function(name)
    local number = next_number('eq')
    declare(name, { kind = 'eq', number = number })
    found:insert(name .. '=' .. number)
    return '\\tag{' .. number .. '}'
  end)
  span.attributes.labels = table.concat(found, ' ')
end

local function number_whole(span, maths)
  local tag = maths.text:match('\\tag{([^}]*)}')
  local names = pandoc.List()
  maths.text = tree.trim(maths.text:gsub('\\tag{[^}]*}', '', 1):gsub('\\label{([^}]*)}', function(name)
    names:insert(name)
    return ''
  end))
  if #names > 1 then job.problem(names[2], 'an equation takes one label; use \\begin{align} to label each row') end
  if not (tag or names[1] or span.attributes.numbered) then return end

  span.identifier = names[1] or ''
  span.attributes.number = tag or next_number('eq')
  span.attributes.tagged = tag and 'yes' or nil
  declare(span.identifier, { kind = 'eq', number = span.attributes.number })
end

local function number_span(span)
  if not tree.is(span, 'fb-equation') then return declare(span.identifier) end
  local maths = span.content[1]
  if span.attributes.rows then number_rows(span, maths) else number_whole(span, maths) end
  span.content = { maths }
  return span
end

function labels.number(blocks, words)
  for _, name in ipairs(html.anchors(blocks)) do targets[name] = {} end
  local function declare_own(element) declare(element.identifier) end
  local numbered = blocks:walk({
    Header = number_section,
    Div = function(div) return number_part(div, words) end,
    Span = number_span,
    Image = declare_own,
    CodeBlock = declare_own,
  })
  return numbered:walk({ Div = name_figure })
end

local function numbered_target(name)
  local target = targets[name]
  if target and target.number then return target end
  if target then job.problem(name, '%s has no number to refer to', name)
  else job.problem(name, 'nothing is labelled %s', name) end
  return { kind = 'fig', number = '?' }
end

-- `form` is "named" (Equation 2), "bracketed" or "number".
local function reference(name, form, words)
  local target = numbered_target(name)
  local attributes = { form = form, number = target.number, word = words[target.kind], parent = target.parent, letter = target.letter }
  local texts = {
    named = attributes.word .. '\u{a0}' .. target.number,
    bracketed = '(' .. target.number .. ')',
    number = target.number,
  }
  return pandoc.Link({ pandoc.Str(texts[form]) }, '#' .. name, '', pandoc.Attr('', { 'fb-reference' }, attributes))
end

local function label_of_citation(citation)
  local name = citation.id:gsub('^%u', string.lower)
  local kind = name:match('^(%l+)[-:]')
  return (kind == 'fig' or kind == 'tbl' or kind == 'eq' or kind == 'sec') and name or nil
end

local function settle_cite(cite, words)
  local inlines = pandoc.List()
  local others = pandoc.List()
  for _, citation in ipairs(cite.citations) do
    local name = label_of_citation(citation)
    if name then
      if #inlines > 0 then inlines:extend({ pandoc.Str(','), pandoc.Space() }) end
      if #citation.prefix > 0 then inlines:extend(citation.prefix .. { pandoc.Space() }) end
      local bare = citation.mode == 'SuppressAuthor'
      inlines:insert(reference(name, bare and 'number' or 'named', words))
      inlines:extend(citation.suffix)
    else
      others:insert(citation)
    end
  end

  if #inlines == 0 then return nil end
  if #others > 0 then inlines:extend({ pandoc.Space(), pandoc.Cite({}, others) }) end
  return inlines
end

local STAND_INS = { ['the figure'] = true, ['the table'] = true, ['the equation'] = true, [''] = true }

local function settle_link(link, words)
  local name = link.target:match('^#(.+)')
  if not name or tree.formula_of(link) then return nil end
  name = tree.unescape_address(name)
  if tree.is(link, 'fb-reference') then return reference(name, link.attributes.form, words) end

  if not targets[name] then name = aliases[name] or name end
  if not targets[name] and utf8.len(name) and targets[pandoc.text.lower(name)] then name = pandoc.text.lower(name) end
  if not targets[name] then
    if name ~= 'top' and not name:match('^ref%-') then job.problem(link.target, 'nothing is labelled %s', name) end
    return nil
  end
  local has_image = link.content:find_if(function(inline) return inline.t == 'Image' end)
  if targets[name].number and STAND_INS[stringify(link):lower()] and not has_image then
    return reference(name, 'named', words)
  end
  link.target = '#' .. name
  return link
end

local function settle_maths(maths)
  maths.text = maths.text:gsub('\\(%a*ref){([^}]*)}', function(command, name)
    if command == 'eqref' then return '\\text{(' .. numbered_target(name).number .. ')}' end
    if command == 'ref' then return '\\text{' .. numbered_target(name).number .. '}' end
  end)
  return maths
end

function labels.settle(blocks, words)
  return blocks:walk({
    Cite = function(cite) return settle_cite(cite, words) end,
    Link = function(link) return settle_link(link, words) end,
    Math = settle_maths,
  })
end

return labels
