-- Maths in each of its spellings. Macros are expanded here, so that the site, LaTeX and Word all get the same plain
-- equation, and the one that KaTeX has accepted is the one that TeX is given.
local job = require 'job'
local tree = require 'tree'

local maths = {}

-- Environments that stand alone and number their own rows.
local ROWS = { align = true, alignat = true, gather = true }
local DEFINERS = { newcommand = true, renewcommand = true, providecommand = true, DeclareMathOperator = true, def = true, gdef = true }

-- What KaTeX would read without looking inside, or TeX in another way.
local FORBIDDEN = {}
for name in ('def gdef edef xdef let futurelet global long expandafter noexpand newcommand renewcommand providecommand '
  .. 'verb url href includegraphics TextOrMath message errmessage show'):gmatch('%a+') do
  FORBIDDEN[name] = true
end

local definitions = pandoc.List()
local defined = {}

local PERCENT = 'in maths, %% hides the rest of the line; write \\%% for the sign'

local function first_line(tex)
  return tree.trim(tree.trim(tex):match('[^\n]*'))
end

-- Moves the definitions out of `tex`, and keeps them for the equations that follow.
local function take_definitions(tex)
  local at = 1
  while true do
    local start, command, after = tex:match('()\\(%a+)()', at)
    if not start then return tex end
    at = after

    local name, stop
    if DEFINERS[command] then name, stop = tex:match('^%*?%s*{?%s*\\(%a+)%s*}?[^{]-%b{}()', after) end
    if name then
      local definition = tex:sub(start, stop - 1):gsub('^\\newcommand', '\\renewcommand'):gsub('^\\gdef', '\\def')
      definitions:insert((definition:gsub('%s*\n%s*', ' ')))
      defined[name] = true
      tex = tex:sub(1, start - 1) .. tex:sub(stop)
      at = start
    end
  end
end

local function expand(tex, near)
  local uses_macro = false
  for name in tex:gmatch('\\(%a+)') do uses_macro = uses_macro or defined[name] end
  if not uses_macro then return tex end

  local ok, result = pcall(pandoc.read, table.concat(definitions, '\n') .. '\n\n$$' .. tex .. '$$\n', 'markdown')
  local last = ok and result.blocks[#result.blocks]
  if last and last.t == 'Para' and #last.content == 1 and last.content[1].t == 'Math' then return last.content[1].text end
  job.problem(near, 'the macros in this equation cannot be expanded; does one use itself, or lack an argument?')
  return ''
end

local function without_comments(tex, near)
  local marked = tex:gsub('\\[\\%%]', { ['\\\\'] = '\1', ['\\%'] = '\2' }):gsub('%%[^\n]*\n', '\n')
  if marked:find('%%') and not tex:find('\n') then job.problem(near, PERCENT) end
  return (marked:gsub('%%[^\n]*', ''):gsub('\n%s*\n', '\n'):gsub('[\1\2]', { ['\1'] = '\\\\', ['\2'] = '\\%' }))
end

local function check_commands(tex, near)
  for name in tex:gsub('\\\\', ' '):gmatch('\\([%a@]+)') do
    if FORBIDDEN[name] or name:find('@') or name:match('^html') then
      job.problem(near, '\\%s cannot be used in an equation', name)
    end
  end
end

local function plain_tex(written)
  local near = first_line(written)
  local tex = tree.trim(expand(tree.trim(take_definitions(without_comments(written, near))), near))
  check_commands(tex, near)
  return tex, near
end

local function label_of_attributes(text)
  return text and text:match('^{#([^%s}]+)}')
end

local function equation(written, label)
  local tex, near = plain_tex(written)
  if tex == '' then return pandoc.Span({}) end

  local environment, stars, inside = tex:match('^\\begin{(%a+)(%*?)}(.*)\\end{%1%*?}$')
  local attributes = { near = near }
  if environment == 'equation' then
    tex = tree.trim(inside)
    attributes.numbered = stars == '' and 'yes' or nil
  elseif ROWS[environment] then
    tex = ('\\begin{%s*}%s\\end{%s*}'):format(environment, inside:gsub('\\nonumber', ''):gsub('\\notag', ''), environment)
    attributes.rows = 'yes'
  end

  -- On a Git host a label has no place in the maths, so it is written after it. From here on it is inside.
  if label and attributes.rows then
    tex = tex:gsub('\\end{%a+%*}$', function(ending) return '\\label{' .. label .. '}' .. ending end)
  elseif label then
    tex = tex .. '\\label{' .. label .. '}'
  end
  return pandoc.Span({ pandoc.Math('DisplayMath', tex) }, pandoc.Attr('', { 'fb-equation' }, attributes))
end

-- \ref and \eqref, in maths or in the prose. labels.lua gives them their numbers.
local function reference(tex)
  local command, label = tex:match('^%s*\\(%a*ref){([^}]*)}%s*$')
  local form = ({ ref = 'number', eqref = 'bracketed', autoref = 'named', cref = 'named', Cref = 'named' })[command]
  return form and pandoc.Link({}, '#' .. label, '', pandoc.Attr('', { 'fb-reference' }, { form = form }))
end

local function citation(tex)
  local command, keys = tex:match('^\\(cite[pt]?){([^}]*)}$')
  if not command then return nil end
  local citations = pandoc.List()
  for key in keys:gmatch('[^,%s]+') do
    citations:insert(pandoc.Citation(key, command == 'citet' and 'AuthorInText' or 'NormalCitation'))
  end
  return pandoc.Cite({ pandoc.Str(tex) }, citations)
end

local function inline_maths(written)
  local tex, near = plain_tex(written:match('^`(.*)`$') or written)
  if tex == '' then return pandoc.Span({}) end
  return reference(tex) or pandoc.Span({ pandoc.Math('InlineMath', tex) }, pandoc.Attr('', { 'fb-maths' }, { near = near }))
end

local function raw_inlines(raw)
  local near = first_line(raw.text)
  if raw.format ~= 'tex' then
    job.problem(near, 'raw %s is not published, since the site and the paper must say the same', raw.format)
    return {}
  end

  local tex = tree.trim(take_definitions(raw.text))
  local environment = tex:match('^\\begin{(%a+)')
  if tex == '' then return {} end
  if environment == 'equation' or ROWS[environment] then return { equation(tex) } end
  local label = tex:match('^\\label{([^}]*)}$')
  local known = reference(tex) or citation(tex) or (label and pandoc.Span({}, pandoc.Attr(label, { 'fb-label' })))
  if known then return { known } end

  job.problem(first_line(tex), '%s is TeX outside maths, which is not published; put it between $ signs or backticks, or '
    .. 'double the backslash', tex:match('^\\%a*') or first_line(tex))
  return {}
end

local function read_inlines(inlines)
  local result = pandoc.List()
  local index = 1
  while inlines[index] do
    local inline = inlines[index]
    if inline.t == 'Math' and inline.mathtype == 'DisplayMath' then
      local next_index = inlines[index + 1] and tree.is_space(inlines[index + 1]) and index + 2 or index + 1
      local label = inlines[next_index] and inlines[next_index].t == 'Str' and label_of_attributes(inlines[next_index].text)
      result:insert(equation(inline.text, label or nil))
      if label then index = next_index end
    elseif inline.t == 'Math' then
      result:insert(inline_maths(inline.text))
    elseif inline.t == 'RawInline' and not inline.format:match('^html') then
      result:extend(raw_inlines(inline))
    else
      result:insert(inline)
    end
    index = index + 1
  end
  return result
end

local function is_blank(paragraph)
  return not paragraph.content:find_if(function(inline)
    return not tree.is_space(inline) and not (inline.t == 'Span' and #inline.content == 0 and inline.identifier == '')
  end)
end

function maths.read(blocks)
  -- Blocks become inlines first, so that one pass meets definitions and their uses in the notebook's order.
  local as_inlines = blocks:walk({
    CodeBlock = function(code)
      if not tree.is(code, 'math') then return nil end
      local label = code.identifier ~= '' and pandoc.Str('{#' .. code.identifier .. '}') or nil
      return pandoc.Para({ pandoc.Math('DisplayMath', code.text), label })
    end,
    RawBlock = function(raw)
      if not raw.format:match('^html') then return pandoc.Para({ pandoc.RawInline(raw.format, raw.text) }) end
    end,
  })
  return as_inlines:walk({
    Inlines = read_inlines,
    Str = function(text) -- newer pandocs let the % hide the closing $, and then see no maths at all
      if text.text:match('^%p?%$%w+%%%$?%p?$') then job.problem(text.text, PERCENT) end
    end,
    Para = function(paragraph) return is_blank(paragraph) and {} or nil end,
  })
end

return maths
