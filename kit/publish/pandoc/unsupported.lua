-- Refuses the syntax that would otherwise be printed raw or dropped, or would show what it was meant to hide.
local job = require 'job'
local tree = require 'tree'

local unsupported = {}

local function report_line(line, format, ...)
  job.report.problems:insert({ line = line, message = format:format(...) })
end

---@return integer
local function count_cells(row)
  local bare = row:gsub('\\.', 'x'):gsub('(`+).-%1', 'x'):gsub('%$%S[^$]-%S%$', 'x')
    :gsub('%b[]%b()', 'x'):gsub('<%a[^<>]*>', 'x')
  return select(2, bare:gsub('^[%s>]*|', ''):gsub('[|%s]*$', ''):gsub('|', '')) + 1
end

local column_count -- of the pipe table that is being read

-- Pandoc drops the cells that a row has beyond its table's columns.
local function check_table_row(text, line)
  if not text:find('|', 1, true) then
    column_count = nil
  elseif not column_count then
    column_count = text:match('^[%s>|:+-]*$') and text:find('%-') and count_cells(text) or nil
  elseif count_cells(text) > column_count then
    report_line(line, 'this row has %d cells, but its table has %d columns; for a bar in a cell, write \\|',
      count_cells(text), column_count)
  end
end

-- Checks one line outside code blocks.
---@param text string
---@param line integer
function unsupported.check_line(text, line)
  local is_indented = text:match('^    ') -- and so may be a code block
  local runs_r = job.path:lower():match('%.[qr]md$')
  local prose = text:gsub('(`+)(.-)%1', function(_, code)
    if not is_indented and (code:match('^{%a+}%s') or (runs_r and code:match('^r%s'))) then
      report_line(line, 'inline code `%s` is not evaluated, since a notebook runs no code; write the value as a claim',
        code)
    end
    return ''
  end)

  check_table_row(text, line)

  local directive = prose:match('{{<.->}}') or prose:match('{{%%.-%%}}') or prose:match('{%%%-?%s+%a.-%s%-?%%}')
  if directive and not is_indented then
    report_line(line, 'the shortcode %s is not supported; write its content in the notebook', directive)
  end
end

-- kit/publish/visibility.c has removed every hidden part that it could parse, and marked those that stay.
local function check_visibility(element)
  local is_block = element.t == 'Div' or element.t == 'CodeBlock' or element.t == 'Header' or element.t == 'Table'
  if tree.is(element, 'fb-unclosed') then
    report_line(1, 'an HTML element with hidden or display: none has no closing tag; add one')
  end
  if tree.is(element, 'fb-unscanned') then
    report_line(1, 'a block of this notebook is too long or too deeply nested to search for hidden parts; split it')
  end
  for _, class in ipairs({ 'content-hidden', 'content-visible' }) do
    if tree.is(element, class) then
      job.problem(class, '%s must be on a closed ::: div, a [span] or a code block, with no condition other than '
        .. 'when-format and unless-format', class)
      return {}
    end
  end

  if element.t == 'Header' and tree.is(element, 'hidden') then
    job.problem('.hidden', 'hidden on a heading would hide only the heading; put the section in a ::: {.hidden} div')
  end

  local style = element.attributes.style or ''
  local is_hidden_in_browser = element.attributes.hidden or style:match('display%s*:%s*none')
  if job.printed and is_hidden_in_browser then return {} end
  if tree.is(element, 'hidden') then return {} end
  if not tree.is(element, 'fb-selected') then return nil end

  element.classes = element.classes:filter(function(class) return class ~= 'fb-selected' end)
  element.attributes['when-format'] = nil
  element.attributes['unless-format'] = nil
  local is_wrapper = element.t == (is_block and 'Div' or 'Span') and element.identifier == '' and #element.classes == 0
  return is_wrapper and element.content or element
end

local function check_div_fence(inlines)
  for index, inline in ipairs(inlines) do
    local starts_line = index == 1 or inlines[index - 1].t == 'SoftBreak'
    if starts_line and inline.t == 'Str' and inline.text:match('^:::') then
      job.problem(inline.text, 'this ::: is not read as a div; it needs a blank line before it, attributes such as '
        .. '{.callout-note}, and a closing :::')
    end
  end
end

---@param blocks pandoc.Blocks
---@return pandoc.Blocks
function unsupported.check_blocks(blocks)
  local filter = { Para = function(paragraph) check_div_fence(paragraph.content) end }
  for name in ('Div Span CodeBlock Code Header Image Link Table'):gmatch('%a+') do filter[name] = check_visibility end
  return blocks:walk(filter)
end

return unsupported
