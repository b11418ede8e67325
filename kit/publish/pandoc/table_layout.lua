-- Lays tables out for a printed line: columns wrap, and those that still do not fit continue in another part that
-- repeats the first. Widths are estimates, in ems; kit/publish/paper_overflow.c reports what TeX then measures.
local tree = require 'tree'

local table_layout = {}

local COLUMN_PADDING = 1.2
local MAX_WORD_WIDTH = 16 -- a longer word is given places to break
local MAX_UNWRAPPED_WIDTH = 7 -- of a cell in the body
local MIN_PROSE_WIDTH = 9
local MIN_SCALE = 0.85 -- a table that nearly fits is scaled rather than split
local IMAGE_WIDTH = 10

---@param text string
---@return number
local function estimate_width(text)
  local function count(pattern) return select(2, text:gsub(pattern, '')) end
  return 0.53 * (utf8.len(text) or #text) + 0.24 * count('[%umw%%]') - 0.22 * count('[ .,:;ijlft()]')
end

---@return number natural_width, number min_width
local function measure_cell(cell)
  local function make_word(width) return pandoc.Str(('0'):rep(math.ceil(width / 0.53))) end
  local text = pandoc.utils.stringify(tree.inlines_of(cell):walk({
    Note = function() return pandoc.Str('0') end,
    Image = function() return make_word(IMAGE_WIDTH) end,
    Math = function(maths)
      return make_word(1.1 * estimate_width((maths.text:gsub('\\%a+', 'm'):gsub('[{}^_]', ''))))
    end,
    Code = function(code) return pandoc.Str((code.text:gsub('%S', '0'))) end,
  }))

  local min_width = 1
  for word in text:gmatch('[^ ]+') do
    min_width = math.max(min_width, math.min(estimate_width(word), MAX_WORD_WIDTH))
  end
  return math.max(min_width, estimate_width(text)), min_width
end

local function measure_columns(rows, column_count)
  local columns = pandoc.List()
  for index = 1, column_count do
    local column = { index = index, natural = 1, min = 1, cell_widths = {} }
    for row_index, row in ipairs(rows) do
      local natural, min = measure_cell(row[index] or {})
      column.cell_widths[row_index] = natural
      column.natural = math.max(column.natural, natural)
      local prose_width = natural <= MAX_UNWRAPPED_WIDTH and natural or math.min(natural / 2, MIN_PROSE_WIDTH)
      column.min = math.max(column.min, min, row_index > 1 and prose_width or 0)
    end
    columns:insert(column)
  end
  return columns
end

local function sum_widths(columns, key)
  local total = 0
  for _, column in ipairs(columns) do total = total + column[key] + COLUMN_PADDING end
  return total
end

local function fill_groups(columns, max_width)
  local groups = pandoc.List({ pandoc.List({ columns[1] }) })
  for index = 2, #columns do
    local group = groups[#groups]
    if #group > 1 and sum_widths(group .. { columns[index] }, 'min') > max_width then
      groups:insert(pandoc.List({ columns[1], columns[index] }))
    else
      group:insert(columns[index])
    end
  end
  return groups
end

-- The fewest groups of columns that each fit the line, as equal in width as they can be.
local function group_columns(columns, line_width, min_scale)
  if sum_widths(columns, 'min') * min_scale <= line_width then return pandoc.List({ columns }) end
  local group_count = #fill_groups(columns, line_width)
  local max_width = line_width
  while max_width > 1 and #fill_groups(columns, max_width - 1) == group_count do max_width = max_width - 1 end
  return fill_groups(columns, max_width)
end

-- Each column's fraction of the line, or zeros if none needs to wrap. They sum to over 1 in a table that is scaled.
local function allocate_widths(group, line_width)
  local natural, min = sum_widths(group, 'natural'), sum_widths(group, 'min')
  if natural <= line_width or natural == min then return group:map(function() return 0 end) end

  local slack_fraction = math.max(0, line_width - min) / (natural - min)
  return group:map(function(column)
    return (column.min + slack_fraction * (column.natural - column.min) + COLUMN_PADDING) / line_width
  end)
end

local function count_lines(group, widths, line_width)
  local line_count = 0
  for row_index in ipairs(group[1].cell_widths) do
    local height = 1
    for index, column in ipairs(group) do
      local width = widths[index] * line_width - COLUMN_PADDING
      if widths[index] > 0 and column.cell_widths[row_index] > width then
        height = math.max(height, math.ceil(1.15 * column.cell_widths[row_index] / width))
      end
    end
    line_count = line_count + height
  end
  return line_count
end

local function extract_part(simple, group, widths, is_continuation)
  local function select_cells(row)
    if #row == 0 then return {} end
    local cells = group:map(function(column) return pandoc.Blocks(row[column.index] or {}) end)
    if is_continuation then cells[1] = cells[1]:walk({ Note = function() return {} end }) end
    return cells
  end
  local aligns = group:map(function(column) return simple.aligns[column.index] end)
  local rows = pandoc.List(simple.rows):map(select_cells)
  return pandoc.utils.from_simple_table(pandoc.SimpleTable({}, aligns, widths, select_cells(simple.headers), rows))
end

---@param element pandoc.Table
---@param line_width number in ems
---@param can_scale boolean whether the format can shrink a table
---@return pandoc.List parts, integer line_count
function table_layout.split(element, line_width, can_scale)
  local simple = pandoc.utils.to_simple_table(element)
  local columns = measure_columns(pandoc.List({ simple.headers }) .. simple.rows, #simple.aligns)
  if #columns == 0 then return pandoc.List({ element }), 0 end

  local parts = pandoc.List()
  local line_count = 0
  for index, group in ipairs(group_columns(columns, line_width, can_scale and MIN_SCALE or 1)) do
    local widths = allocate_widths(group, line_width)
    parts:insert(extract_part(simple, group, widths, index > 1))
    line_count = line_count + count_lines(group, widths, line_width) + 1
  end
  return parts, line_count
end

return table_layout
