-- What LaTeX and Word share: claims as plain text with a list of them, and links that lead somewhere from paper.
local job = require 'job'
local tree = require 'tree'

local printed = {}

printed.CLAIMS_TITLE = 'How each number was measured'
printed.CLAIMS_INTRODUCTION = 'Each statement below was checked against the running model when this paper was built. It is '
  .. 'listed with its formula, the value that the formula came to, and the command that measures it again. A statement '
  .. 'that is struck through was checked to be false.'
if next(job.audit_ranges or {}) then
  printed.CLAIMS_INTRODUCTION = printed.CLAIMS_INTRODUCTION .. ' An audit gives the range of the value under those variants '
    .. 'that apply to it: other seeds, half the time step, twice the duration, and any that the author added.'
end

-- 3e-7 as a journal prints it.
local function with_powers(text)
  local before, mantissa, sign, power, after = text.text:gsub('−', '-'):match('^(.-)(%-?%d[%d.,]*)[eE]([-+]?)0*(%d+)(.*)$')
  if not before or before:match('%a$') or after:match('^%a') then return nil end
  local exponent = (sign == '-' and '-' or '') .. power
  local content = { pandoc.Str(mantissa:gsub('%-', '−') .. '\u{202f}×\u{202f}10'), pandoc.Superscript((exponent:gsub('%-', '−'))) }
  local number = pandoc.Span(content, pandoc.Attr('', { 'fb-power' }, { mantissa = mantissa, exponent = exponent }))
  return pandoc.List({ pandoc.Str(before), number }) .. (with_powers(pandoc.Str(after)) or { pandoc.Str(after) })
end

local function entry_of(link, struck)
  local formula = tree.formula_of(link)
  local evidence = formula and job.claims[tree.formula_key(formula)]
  if not evidence then return nil end
  local text = link.content:walk({ Note = function() return {} end, Str = with_powers })
  local digits = pandoc.utils.stringify(link.content:walk({ Note = function() return {} end })):gsub('%D', '')
  local audit_range = job.audit_ranges[('%s%s %s'):format(struck and 'struck ' or '', digits, tree.formula_key(formula))]
  return {
    text = struck and pandoc.Inlines({ pandoc.Strikeout(text) }) or text,
    formula = formula,
    measured = evidence.measured .. (audit_range and ('. Audit: %s.'):format(audit_range) or ''),
    command = evidence.command,
  }
end

-- The claims in each section, in order: a list of { header, entries }. The first has no header.
function printed.list_claims(blocks)
  local sections = pandoc.List({ { entries = pandoc.List() } })
  local function note(link, struck)
    sections[#sections].entries:extend({ entry_of(link, struck) })
  end

  blocks:walk({
    traverse = 'topdown',
    Header = function(header)
      if header.level == 2 then sections:insert({ header = header, entries = pandoc.List() }) end
    end,
    Strikeout = function(strikeout)
      strikeout:walk({ Link = function(link) note(link, true) end })
      return strikeout, false
    end,
    Link = function(link) note(link, false) end,
  })
  return sections:filter(function(section) return #section.entries > 0 end)
end

-- A number stays with its unit.
local function claim_text(link)
  local inlines = link.content
  for index = 2, #inlines - 1 do
    local before = pandoc.utils.stringify(inlines[index - 1])
    if tree.is_space(inlines[index]) and before:match('%d$') and index == #inlines - 1 then inlines[index] = pandoc.Str('\u{a0}') end
  end
  return inlines:walk({ Str = with_powers })
end

local RETRACTION_NOTE = 'A statement that is struck through is retracted: it was checked against the model, and is false.'

-- Adds a footnote to the first retraction that can carry one.
function printed.explain_retractions(blocks)
  local is_explained = false
  local function skip(element) return element, false end
  return blocks:walk({
    traverse = 'topdown',
    Header = skip,
    Note = skip,
    Div = function(div) return div, not (tree.is(div, 'fb-title') or tree.is(div, 'fb-subtitle')) end,
    Strikeout = function(strikeout)
      local has_claim = false
      strikeout:walk({ Link = function(link) has_claim = has_claim or tree.formula_of(link) ~= nil end })
      if is_explained or not has_claim then return nil end
      is_explained = true
      return pandoc.Span({ strikeout, pandoc.Note({ pandoc.Para(RETRACTION_NOTE) }) }), false
    end,
  })
end

function printed.plain_links(blocks)
  return blocks:walk({
    Link = function(link)
      if tree.formula_of(link) then return claim_text(link) end
      if not link.target:match('^#') and not tree.has_scheme(link.target) then return link.content end
    end,
  })
end

function printed.section_name(section, words)
  if not section.header then return pandoc.Inlines(words.abstract) end
  local function content(element) return element.content end
  return section.header.content:walk({ Link = content, Note = function() return {} end })
end

-- The file that stands for an image. A picture on the web becomes a link to it.
function printed.file_of(image)
  local file = job.images[image.src]
  if file then return file end
  if not tree.has_scheme(image.src) then
    local kind = tree.get_media_kind(image.src)
    job.notice(image.src, 'a paper cannot play %s, so it only names the file', kind)
    return nil, pandoc.Span({ pandoc.Str('[' .. kind:gsub('^%l', string.upper) .. ':'), pandoc.Space(), pandoc.Code(image.src), pandoc.Str(']') })
  end
  job.notice(image.src, 'nothing is fetched from the network, so the paper links to this image')
  return nil, pandoc.Link(#image.caption > 0 and image.caption or image.src, image.src)
end

return printed
