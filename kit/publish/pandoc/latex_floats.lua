-- Figures and tables as LaTeX. Their inlines are LaTeX already, except in `lay_out_table`.
local job = require 'job'
local table_layout = require 'table_layout'
local tree = require 'tree'
local writer = require 'latex_writer'

local floats = {}

local MAX_FLOAT_LINE_COUNT = 34
local EMS_PER_MM = 0.2845 -- in type of 10 pt
local TEXT_WIDTH_MM = 160 -- as in template.tex
local NARROW_TEXT_WIDTH_MM = 122 -- of LaTeX's article class
local COLUMN_WIDTH_MM = 80

-- A float would lose its footnotes, so their marks stay in it and their text follows it.
local function lift_notes(div)
  local texts = pandoc.List()
  local marked = div:walk({
    Note = function(note)
      texts:insert(('\\stepcounter{footnote}\\footnotetext{%s}'):format(writer.write_blocks(note.content)))
      return writer.make_inline('\\textsuperscript{\\the\\numexpr\\value{footnote}+%d\\relax}', #texts)
    end,
  })
  return marked, table.concat(texts)
end

-- An empty short caption keeps links and other fragile commands out of the list of figures.
local function format_caption(div, caption)
  if not div.attributes.number then return '' end
  local text = writer.write_inlines(caption)
  local is_fragile = text:gsub('%b$$', ''):gsub('\\ref%f[%A]', ''):find('\\%a')
  return ('\\caption%s{%s}%s\n'):format(is_fragile and '[]' or '', text, writer.format_label(div.identifier))
end

local function make_float(environment, div, content, notes)
  if not div.attributes.number and environment ~= 'table*' then
    local label = writer.format_label(div.identifier)
    return writer.make_block('\\begin{center}%s\n%s\\end{center}%s', label, content, notes)
  end
  return writer.make_block('\\begin{%s}[!htbp]\n\\centering\n%s\\end{%s}%s', environment, content, environment, notes)
end

-- Minipages need no package, and several journals' classes reject subcaption.
local function format_subfigure(div, column_count)
  local content, caption = tree.split_caption(div)
  return ('\\begin{minipage}[t]{%.2f\\linewidth}\n\\centering\n%s\\par\\smallskip\n'
    .. '{\\small (%s) %s\\par}\\medskip\n\\end{minipage}')
    :format(0.96 / column_count, writer.write_blocks(content), div.attributes.letter, writer.write_inlines(caption))
end

---@param element pandoc.Div of class fb-figure
---@return pandoc.RawBlock
function floats.write_figure(element)
  local div, notes = lift_notes(element)
  local content, caption = tree.split_caption(div)
  local parts = content:map(function(block)
    if tree.is(block, 'fb-subfigure') then return format_subfigure(block, tonumber(div.attributes.columns)) end
    return writer.write_blocks({ block }) .. (#content > 1 and '\n' or '')
  end)
  return make_float('figure', div, table.concat(parts, '\n') .. '\n' .. format_caption(div, caption), notes)
end

---@return number column_width, number text_width in ems
local function get_line_widths()
  if not job.template then return TEXT_WIDTH_MM * EMS_PER_MM, TEXT_WIDTH_MM * EMS_PER_MM end
  local class_line = job.template:gsub('%%[^\n]*', ''):match('\\documentclass.-}') or ''
  local has_columns = class_line:find('twocolumn') or class_line:find('%f[%a]reprint')
  local column_mm = tonumber(job.column_mm or (has_columns and COLUMN_WIDTH_MM or NARROW_TEXT_WIDTH_MM))
  return column_mm * EMS_PER_MM, (has_columns and TEXT_WIDTH_MM or column_mm) * EMS_PER_MM
end

-- Splits a table into parts that fit, and sets `layout` to "table", "table*" (across both columns) or "longtable".
---@param div pandoc.Div
---@return pandoc.Div?
function floats.lay_out_table(div)
  if not tree.is(div, 'fb-table') then return nil end
  local column_width, text_width = get_line_widths()
  local parts, line_count = table_layout.split(div.content[1], column_width, true)
  div.attributes.layout = 'table'

  if text_width > column_width and (#parts > 1 or line_count > MAX_FLOAT_LINE_COUNT) then
    parts, line_count = table_layout.split(div.content[1], text_width, true)
    div.attributes.layout = 'table*'
  end
  if line_count > MAX_FLOAT_LINE_COUNT then
    parts = table_layout.split(div.content[1], text_width, false)
    div.attributes.layout = 'longtable'
  end
  div.content = parts .. { div.content[#div.content] }
  return div
end

local function format_column_types(simple)
  local types = {}
  for index, width in ipairs(simple.widths) do
    local letter = ({ AlignRight = 'r', AlignCenter = 'c' })[simple.aligns[index]] or 'l'
    types[index] = letter
    if width > 0 then
      local alignment = ({ l = 'raggedright', c = 'centering', r = 'raggedleft' })[letter]
      types[index] = ('\n  >{\\%s\\arraybackslash}p{\\dimexpr%.3f\\linewidth-2\\tabcolsep}')
        :format(alignment, width - 0.0005)
    end
  end
  return table.concat(types)
end

-- \\ would take a star at the start of the next row as its own.
local function format_row(cells)
  local texts = pandoc.List(cells):map(function(cell)
    return (writer.write_inlines(tree.inlines_of(cell)):gsub('\\\\\n', '\\newline '))
  end)
  return table.concat(texts, ' & '):gsub('^%*', '{*}') .. ' \\\\\n'
end

---@return string column_types, string head, string body
local function format_table(element)
  local simple = pandoc.utils.to_simple_table(element)
  local head = '\\toprule\n' .. (#simple.headers > 0 and format_row(simple.headers) .. '\\midrule\n' or '')
  return format_column_types(simple), head, table.concat(pandoc.List(simple.rows):map(format_row)) .. '\\bottomrule\n'
end

---@param element pandoc.Div that `lay_out_table` has returned
---@return pandoc.RawBlock
function floats.write_table(element)
  local div, notes = lift_notes(element)
  local parts, caption = tree.split_caption(div)
  if div.attributes.layout ~= 'longtable' then
    local tabulars = parts:map(function(part)
      return ('\\fbfit{\\begin{tabular}{%s}\n%s%s\\end{tabular}}\n'):format(format_table(part))
    end)
    local content = format_caption(div, caption) .. '\\small\n' .. table.concat(tabulars, '\n\\bigskip\n')
    return make_float(div.attributes.layout, div, content, notes)
  end

  -- A longtable counts itself even with no caption.
  local longtables = pandoc.List()
  for index, part in ipairs(parts) do
    local types, head, body = format_table(part)
    local has_caption = index == 1 and div.attributes.number
    longtables:insert(('\\begin{longtable}{%s}\n%s%s\\endfirsthead\n%s\\endhead\n%s\\end{longtable}%s'):format(types,
      has_caption and format_caption(div, caption) .. '\\\\\n' or '', head, head, body,
      has_caption and '' or '\\addtocounter{table}{-1}'))
  end
  return writer.make_block('\\begin{fblongtables}\n%s\n\\end{fblongtables}%s', table.concat(longtables, '\n'), notes)
end

return floats
