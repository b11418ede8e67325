-- The first filter, for every format: reads the notebook and leaves it as tree.lua describes. Citeproc comes next,
-- and then page.lua, latex.lua or word.lua.
package.path = pandoc.path.directory(PANDOC_SCRIPT_FILE) .. '/?.lua'

local citations = require 'citations'
local front = require 'front'
local html = require 'html'
local job = require 'job'
local labels = require 'labels'
local maths = require 'maths'
local parts = require 'parts'
local source = require 'source'
local unsupported = require 'unsupported'
local words_in = require 'words'

function Pandoc()
  local meta, blocks = source.read(job.text)
  local lang = front.language(meta)
  local words = words_in(lang)
  meta.lang = lang

  blocks = labels.name_headings(unsupported.check_blocks(blocks))
  blocks = front.gather(meta, blocks, words)
  blocks = html.simplify(blocks)
  if job.printed then blocks = html.for_print(blocks) end
  blocks = maths.read(blocks)
  blocks = parts.find(blocks)
  blocks = labels.level_headings(blocks, words)

  local kept, check_citations = citations.prepare(meta, blocks, words)
  blocks = labels.number(blocks, words)
  blocks = labels.settle(blocks, words)
  check_citations(blocks)

  kept.lang = lang
  kept.settings = front.settings(meta)
  job.report.lang = lang
  job.report.settings = { [''] = '' } -- an empty table would be written as a list
  for _, key in ipairs({ 'sliders', 'control', 'pdf-engine', 'cite-method' }) do
    job.report.settings[key] = front.text_of(meta, key)
  end
  job.save('read')
  return pandoc.Pandoc(blocks, kept)
end
