-- Helpers that the LaTeX filter's modules share.
local tex = require 'tex'
local tree = require 'tree'

local writer = {}

---@return pandoc.RawInline
function writer.make_inline(format, ...)
  return pandoc.RawInline('latex', format:format(...))
end

---@return pandoc.RawBlock
function writer.make_block(format, ...)
  return pandoc.RawBlock('latex', format:format(...))
end

---@return string
function writer.write_blocks(blocks)
  return tree.trim(pandoc.write(pandoc.Pandoc(blocks), 'latex', { wrap_text = 'wrap-preserve' }))
end

---@return string
function writer.write_inlines(inlines)
  return writer.write_blocks({ pandoc.Plain(inlines) })
end

---@param id string
---@return string
function writer.format_label(id)
  return id ~= '' and ('\\label{%s}'):format(tex.label(id)) or ''
end

return writer
