-- A notebook's text as a pandoc document, read as nearly as pandoc can to the way that a Git host reads it.
local job = require 'job'
local unsupported = require 'unsupported'

local source = {}

local DIALECT = 'markdown'
  .. '+lists_without_preceding_blankline-blank_before_header-blank_before_blockquote+autolink_bare_uris'
  .. '-fancy_lists-example_lists-line_blocks-multiline_tables-pandoc_title_block'
  .. '-implicit_figures-implicit_header_references-auto_identifiers-latex_macros'

local KNOWN_KEYS = ' study title subtitle description author authors date keywords thanks abstract lang bibliography '
  .. 'csl draft '

-- What follows a fence, as attributes that every pandoc reads: "math {#eq-a}", "c title=x" and "{r setup}" are not.
local function fence_attributes(info)
  if info == '' or info:match('^{%s*[.#=]') then return info end
  local language = info:match('^{?%s*(%a[%w_-]*)')
  local label = info:match('{.-(#[^%s}]+).*}')
  return ('{%s %s}'):format(label or '', language and '.' .. language or '')
end

local function even_out(text, first_line)
  local lines = {}
  local open_fence, in_comment
  for line in (text .. '\n'):gmatch('(.-)\n') do
    local margin, fence, info = line:match('^([%s>]*)(```+)%s*([^`]-)%s*$')
    if not fence then margin, fence, info = line:match('^([%s>]*)(~~~+)%s*(.-)%s*$') end

    if open_fence then
      if fence and info == '' and fence:sub(1, #open_fence) == open_fence then open_fence = nil end
    elseif fence then
      open_fence = fence
      line = margin .. fence .. fence_attributes(info)
    else
      local prose = ((in_comment and '<!--' or '') .. line):gsub('<!%-%-.-%-%->', '')
      in_comment = prose:gsub('`[^`]*`', ''):find('<!--', 1, true)
      unsupported.check_line(in_comment and prose:gsub('<!%-%-.*', '') or prose, first_line + #lines)

      -- Pandoc would end the paragraph at a <del> that starts it, unless something stands before.
      line = line:gsub('^( ? ? ?)(<[Dd][Ee][Ll]>%s*%S)', '%1[]{}%2')
    end
    table.insert(lines, line)
  end
  return table.concat(lines, '\n')
end

local function report_first_line(message)
  job.report.problems:insert({ line = 1, message = message })
end

-- Prose between two rules is valid YAML too, as a string or with its first words as a key.
local function has_settings(front)
  for key in front:gmatch('\n *["\']?([%a_][%w_-]*)["\']? *:%f[%s]') do
    if key:match('^%l') or KNOWN_KEYS:find(' ' .. key:lower() .. ' ', 1, true) then return true end
  end
  return front:match('^[-.%s]*$') ~= nil
end

local function split_front_matter(text)
  if text:match('^%s+%-%-%-[ \t]*\n%l[%w_-]*:%s') or text:match('^%s*%+%+%+%s*\n') then
    report_first_line('front matter must be YAML, between two --- lines of which the first is line 1')
  end
  local first_line_end = text:match('^%-%-%-[ \t]*()\n')
  if not first_line_end then return '', text end

  for line, line_end in (text .. '\n'):sub(first_line_end):gmatch('\n([^\n]*)()') do
    if line:match('^%-%-%-%s*$') or line:match('^%.%.%.%s*$') then
      local stop = first_line_end + line_end - 2
      local front = text:sub(1, stop):gsub('^(%-%-%-)%s*\n', '%1\n')
      if has_settings(front) then return front .. '\n', text:sub(stop + 1) end
      if not text:match('^\n[ \t]*\n', first_line_end) then
        report_first_line('the text between the opening --- lines is neither front matter nor prose; for a rule, write ***')
      end
      break
    end
  end
  return '', text
end

local function read_front_matter(front)
  local ok, result = pcall(pandoc.read, front, DIALECT)
  if ok then
    local meta = {}
    for key, value in pairs(result.meta) do meta[KNOWN_KEYS:find(' ' .. key:lower() .. ' ', 1, true) and key:lower() or key] = value end
    return meta
  end

  local reason = tostring(result):gsub('\\n', ' '):gsub('%s+', ' ')
  local line = reason:match('YAML.*line (%d+)')
  job.report.problems:insert({
    line = (tonumber(line) or 0) + 1,
    message = 'the front matter is not valid YAML; a value that holds ": " needs quotes. ' .. reason,
  })
  return {}
end

function source.read(text)
  text = text:gsub('^\u{feff}', ''):gsub('\r\n?', '\n'):gsub('\u{fdd0}', '')
  local front, body = split_front_matter(text)
  local line_count = 0
  for line in front:gmatch('(.-)\n') do
    line_count = line_count + 1
    if not line:match('^%s*#') then unsupported.check_line(line, line_count) end
  end

  local first_line = select(2, text:sub(1, #text - #body):gsub('\n', '')) + 1
  local blocks = pandoc.read(even_out(body, first_line) .. '\n', DIALECT .. '-yaml_metadata_block').blocks
  return read_front_matter(front), blocks
end

return source
