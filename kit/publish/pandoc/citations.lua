-- Reads the bibliography, checks every citation against it, and makes a place for the list of references.
local bibliography = require 'bibliography'
local bibtex = require 'bibtex'
local job = require 'job'
local tree = require 'tree'

local citations = {}

-- A file that the front matter names, and its text. A stored page is used only while `reads` is still true.
local function named_file(key, written)
  local name = pandoc.utils.stringify(written)
  if tree.has_scheme(name) then
    job.problem(key .. ':', 'nothing is fetched from the network; save %s beside the notebook', name)
    return nil
  end

  local path = pandoc.path.join({ job.folder, name })
  local text = job.read(path)
  job.report.reads:insert({ path = path, sha1 = text and pandoc.utils.sha1(text) or '' })
  if text then return path, text end
  job.problem(key .. ':', 'cannot read the %s %s', key == 'csl' and 'citation style' or key, path)
  return nil
end

local function style_of(meta)
  if not meta.csl then return nil end
  local path, text = named_file('csl', meta.csl)
  if text and text:find('independent-parent', 1, true) then
    job.problem('csl:', '%s only points to another style, on the network; save that one beside the notebook instead', path)
    return nil
  end
  return path
end

local function collect_cited_keys(meta, blocks)
  local keys = {}
  pandoc.Pandoc(blocks, { nocite = meta.nocite }):walk({
    Cite = function(cite)
      for _, citation in ipairs(cite.citations) do keys[citation.id] = true end
    end,
  })
  return keys
end

local function cited_references(meta, blocks)
  local paths = pandoc.List()
  local bibtex_files = pandoc.List()
  for _, written in ipairs(tree.meta_list(meta.bibliography)) do
    local path, text = named_file('bibliography', written)
    if not path then return nil end
    if path:lower():match('%.bib%a*$') then bibtex_files:insert({ path = path, text = text }) else paths:insert(path) end
  end
  if #bibtex_files > 0 then
    local entries = bibliography.select_entries(bibtex_files, collect_cited_keys(meta, blocks))
    paths:insert(job.write_asset('cited.bib', table.concat(entries:map(bibtex.serialize))))
  end

  local sources = { bibliography = paths, references = meta.references, nocite = meta.nocite, lang = meta.lang }
  local ok, result = pcall(pandoc.utils.references, pandoc.Pandoc(blocks, sources))
  if ok then return result end
  job.problem('bibliography:', 'cannot read the bibliography: %s', tostring(result):gsub('\\n', ' '):gsub('%s+', ' '))
  return nil
end

local function check_keys(blocks, references)
  local known = {}
  for _, reference in ipairs(references) do known[reference.id] = true end
  blocks:walk({
    Cite = function(cite)
      for _, citation in ipairs(cite.citations) do
        if not known[citation.id] then
          job.problem(citation.id, 'the bibliography has no entry %s; for a plain @, write \\@', citation.id)
        end
      end
    end,
  })
end

local function is_section(block)
  return block.t == 'Header' and block.level == 2
end

-- The list ends a section that is named for it, or else comes before the appendices, unless a #refs Div has its place.
local function place_list(blocks, words)
  local has_place = false
  blocks:walk({ Div = function(div) has_place = has_place or div.identifier == 'refs' end })

  local names = { references = true, bibliography = true, [pandoc.text.lower(words.references)] = true }
  local header, index = blocks:find_if(function(block)
    return is_section(block) and names[pandoc.text.lower(pandoc.utils.stringify(block))]
  end)
  if header then
    header.classes:extend({ 'unnumbered', 'fb-references' })
    blocks[index] = header
  end
  if has_place then return end

  local list = pandoc.Div({}, pandoc.Attr('refs'))
  if header then
    local _, next_section = blocks:find_if(is_section, index + 1)
    blocks:insert(next_section or #blocks + 1, list)
    return
  end
  local _, appendix = blocks:find_if(function(block) return is_section(block) and tree.is(block, 'appendix') end)
  local at = appendix or #blocks + 1
  blocks:insert(at, list)
  blocks:insert(at, pandoc.Header(2, words.references, pandoc.Attr('references', { 'unnumbered', 'fb-references' })))
end

-- Returns the metadata that citeproc needs, and a check to make once references to figures and the like are settled.
function citations.prepare(meta, blocks, words)
  job.report.reads = pandoc.List()
  local references = cited_references(meta, blocks)
  if references and #references > 0 then place_list(blocks, words) end

  local settings = { references = references, nocite = meta.nocite, csl = style_of(meta), ['link-citations'] = true }
  return settings, function(settled)
    if references then check_keys(settled, references) end
  end
end

return citations
