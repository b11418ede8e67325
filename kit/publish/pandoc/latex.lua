-- The last filter for LaTeX. The body uses only what preamble.tex provides, so that it fits any journal's template and
-- is the same under every pandoc.
package.path = pandoc.path.directory(PANDOC_SCRIPT_FILE) .. '/?.lua'

local bibliography = require 'bibliography'
local floats = require 'latex_floats'
local job = require 'job'
local printed = require 'printed'
local tex = require 'tex'
local tree = require 'tree'
local words_in = require 'words'
local writer = require 'latex_writer'

local stringify = pandoc.utils.stringify
local raw, raw_block = writer.make_inline, writer.make_block
local write, write_inlines = writer.write_blocks, writer.write_inlines
local label_of = writer.format_label

-- Rewrites a starred align or gather whose numbered rows have a \tag as the plain environment, with \label and \notag.
local function number_rows(text, labels)
  local names = {}
  for name, number in labels:gmatch('(%S+)=(%d+)') do names[number] = name end
  if not next(names) then return text end

  local environment, body = text:match('^\\begin{(%a+)%*}(.*)\\end{%a+%*}$')
  local rows = pandoc.List({ '' })
  local depth = 0
  for before, token in (body .. '\\\\'):gmatch('([^\\{}]*)([\\{}]%a*)') do
    rows[#rows] = rows[#rows] .. before .. token
    local is_escaped = #rows[#rows]:sub(1, -#token - 1):match('\\*$') % 2 == 1
    if is_escaped and token:sub(1, 1) == '\\' and depth == 0 then
      rows[#rows] = rows[#rows]:sub(1, -#token - 2)
      rows:insert(token:sub(2))
    elseif not is_escaped then
      depth = depth + (({ ['{'] = 1, ['}'] = -1 })[token:sub(1, 1)] or ({ ['\\begin'] = 1, ['\\end'] = -1 })[token] or 0)
    end
  end
  if rows[#rows] == '' then rows:remove() end

  local numbered = rows:map(function(row)
    local labelled = row:gsub('\\tag{(%d+)}', function(number) return names[number] and label_of(names[number]) end)
    return labelled:find('\\label{', 1, true) and labelled or labelled:gsub('%s*$', labelled:find('\\tag') and '%0' or ' \\notag%0', 1)
  end)
  return ('\\begin{%s}%s\\end{%s}'):format(environment, table.concat(numbered, '\\\\'), environment)
end

local function equation(span)
  local text = tex.convert_maths(span.content[1].text)
  local attributes = span.attributes
  if attributes.rows then return raw('%s', number_rows(text, attributes.labels)) end

  if text:gsub('\\begin{.*\\end{', ''):find('\\\\', 1, true) then text = '\\begin{gathered}' .. text .. '\\end{gathered}' end
  if not attributes.number then return raw('\\[\n%s\n\\]', text) end
  local tag = attributes.tagged and ('\\tag{%s}'):format(tex.escape(attributes.number)) or ''
  return raw('\\begin{equation}%s%s\n%s\n\\end{equation}', label_of(span.identifier), tag, text)
end

local function link(element)
  local name = element.target:match('^#(.*)')
  if not name then return nil end
  if not tree.is(element, 'fb-reference') then
    return { raw('\\hyperref[%s]{', tex.label(name)) } .. element.content .. { raw('}') }
  end
  local forms = { named = element.attributes.word .. '~\\ref{%s}', bracketed = '\\eqref{%s}', number = '\\ref{%s}' }
  return raw(forms[element.attributes.form] .. '%s', tex.label(element.attributes.parent or name), element.attributes.letter or '')
end

local function image(element)
  local file, stand_in = printed.file_of(element)
  if not file then return stand_in end

  local number, unit = (element.attributes.width or ''):match('^([%d.]+)(.*)$')
  local lengths = { mm = '%gmm', cm = '%gcm', ['in'] = '%gin', pt = '%gpt', em = '%gem' }
  local width
  if tonumber(number or '') and unit == '%' then width = ('%g\\linewidth'):format(number / 100)
  elseif tonumber(number or '') and lengths[unit] then width = lengths[unit]:format(number)
  elseif tonumber(number or '') then width = ('%gpt'):format(number * 0.75) end
  return raw('\\fbfit{\\includegraphics%s{%s}}', width and '[width=' .. width .. ']' or '', file)
end

-- \fbstrike and its like take their text a word at a time, so whatever else holds a space is put in braces. Notes follow.
local function decorate_words(command, inlines)
  local words = {}
  local notes = pandoc.List()
  for _, inline in ipairs(inlines) do
    if inline.t == 'Note' then notes:insert(inline)
    elseif tree.is_space(inline) then table.insert(words, ' ')
    elseif inline.t == 'Str' then table.insert(words, (write_inlines({ inline }):gsub('(\\%a+) ', '%1{}')))
    else table.insert(words, '{' .. write_inlines({ inline }) .. '}') end
  end
  return { raw('\\%s{%s}', command, table.concat(words)) } .. notes
end

local function format_citation(command, citations)
  local keys = citations:map(function(citation) return (citation.id:gsub('[\\{}%%#^~]', '')) end)
  local prefix = write_inlines(citations[1].prefix)
  local suffix = write_inlines(citations[#citations].suffix):gsub('^,%s*', '')
  local notes = prefix ~= '' and ('[%s][%s]'):format(prefix, suffix) or suffix ~= '' and ('[%s]'):format(suffix) or ''
  return ('\\%s%s{%s}'):format(command, notes, table.concat(keys, ','))
end

-- One natbib command has one prefix, one suffix and one mode, so any other list is assembled from its parts.
local function cite(element)
  if not job.natbib then return element.content end
  local citations = element.citations
  local is_uniform = true
  for index, citation in ipairs(citations) do
    local has_inner_note = (index > 1 and #citation.prefix > 0) or (index < #citations and #citation.suffix > 0)
    is_uniform = is_uniform and not has_inner_note and (#citations == 1 or citation.mode == 'NormalCitation')
  end
  local commands = { AuthorInText = 'citet', SuppressAuthor = 'citeyearpar', NormalCitation = 'citep' }
  if is_uniform then return raw('%s', format_citation(commands[citations[1].mode], citations)) end

  local parts = citations:map(function(citation)
    return format_citation(citation.mode == 'NormalCitation' and 'citealp' or 'citeyear', pandoc.List({ citation }))
  end)
  local first = pandoc.List({ pandoc.Citation(citations[1].id, 'AuthorInText') })
  local author = citations[1].mode == 'AuthorInText' and format_citation('citeauthor', first) .. ' ' or ''
  return raw('%s\\citetext{%s}', author, table.concat(parts, '; '))
end

local function code_block(code)
  local lines = {}
  for line in (code.text .. '\n'):gmatch('(.-)\n') do table.insert(lines, '\\mbox{}' .. tex.code(line) .. '\\par') end
  return raw_block('\\begin{fbcode}%s\n%s\n\\end{fbcode}', label_of(code.identifier), table.concat(lines, '\n'))
end

local function reference_list(div)
  if job.natbib then return raw_block('\\bibliography{%s}', job.stem) end
  local items = div.content:map(function(entry)
    local inlines = tree.inlines_of(entry.content):walk({ Span = function(span) return span.content end })
    return ('\\item\\phantomsection%s%s'):format(label_of(entry.identifier), write_inlines(inlines))
  end)
  return #items > 0 and raw_block('\\begin{fbreferences}\n%s\n\\end{fbreferences}', table.concat(items, '\n')) or {}
end

local function div_of(div)
  if tree.is(div, 'fb-figure') then return floats.write_figure(div) end
  if tree.is(div, 'fb-table') then return floats.write_table(div) end
  if div.identifier == 'refs' then return reference_list(div) end
  if tree.is(div, 'fb-alert') then
    return raw_block('\\begin{quote}\\textbf{%s.} %s\n\\end{quote}', tex.escape(div.attributes.label), write(div.content))
  end
  if div.identifier ~= '' and not tree.is(div, 'csl-entry') and not (div.classes[1] or ''):match('^fb%-') then
    return { raw_block('\\phantomsection%s', label_of(div.identifier)) } .. div.content
  end
  div.attributes.lang = nil -- pandoc would write an environment of babel's
  div.attributes.dir = nil
  return div
end

local in_appendix = false

local function open_appendix()
  local opening = in_appendix and '' or '\\fbflushfloats\n\\appendix\n'
  in_appendix = true
  return opening
end

local function header(element)
  local is_references = tree.is(element, 'fb-references')
  if is_references and job.natbib then return raw_block('\\fbflushfloats') end
  local commands = { 'section', 'subsection', 'subsubsection', 'paragraph', 'paragraph' }
  local opening = tree.is(element, 'appendix') and open_appendix() or is_references and '\\fbflushfloats\n' or ''
  local title = write_inlines(element.content):gsub('\\footnote', '\\protect\\footnote')
  local plain = tex.escape(stringify(element))
  local short = element.attributes.number and (title == plain and '' or '[{' .. plain .. '}]') or '*'
  local anchor = short == '*' and '\\phantomsection' or ''
  return raw_block('%s%s\\%s%s{%s}%s', opening, anchor, commands[element.level - 1], short, title, label_of(element.identifier))
end

local INLINES = {
  Str = function(text)
    local converted = tex.convert_word(text.text)
    return converted and raw('%s', converted)
  end,
  Code = function(code) return raw('%s', tex.code(code.text)) end,
  Underline = function(element) return decorate_words('fbunderline', element.content) end,
  Image = image,
  Link = link,
  Cite = cite,
  Span = function(span)
    if tree.is(span, 'fb-equation') then return equation(span) end
    if tree.is(span, 'fb-maths') then return raw('$%s$', tex.convert_maths(span.content[1].text)) end
    if tree.is(span, 'fb-power') then
      return raw('$%s \\times 10^{%s}$', span.attributes.mantissa:gsub(',', '{,}'), span.attributes.exponent)
    end
    if tree.is(span, 'mark') then span.content = decorate_words('fbmark', span.content) end
    if span.identifier ~= '' then return { raw('\\phantomsection%s', label_of(span.identifier)) } .. span.content end
    if tree.is(span, 'fb-detail') then return nil end
    return span.content -- a class or an attribute may make pandoc write a command of some package
  end,
}

-- A Git host needs an equation to have a paragraph of its own; in print the sentence runs on through it.
local function join_equations(blocks)
  local function is_equation(block) return block.t == 'Para' and #block.content == 1 and tree.is(block.content[1], 'fb-equation') end
  local joined = pandoc.List()
  local after_equation = false
  for _, block in ipairs(blocks) do
    local last = joined[#joined]
    if block.t == 'Para' and last and last.t == 'Para' and (after_equation or is_equation(block)) then
      joined[#joined] = pandoc.Para(last.content .. { pandoc.SoftBreak() } .. block.content)
    else
      joined:insert(block)
    end
    after_equation = is_equation(block)
  end
  return joined
end

local function to_latex(blocks)
  return printed.plain_links(pandoc.Blocks(blocks))
    :walk({ Blocks = join_equations, Div = floats.lay_out_table })
    :walk(INLINES)
    :walk({ Strikeout = function(element) return decorate_words('fbstrike', element.content) end })
    :walk({ CodeBlock = code_block, Header = header })
    :walk({ Div = div_of })
end

local function claims_appendix(sections, words)
  local function inlines(content) return write(to_latex({ pandoc.Plain(content) })) end
  local lines = pandoc.List({
    ('%s\\section{%s}\n'):format(in_appendix and '\\fbflushfloats\n' or open_appendix(), printed.CLAIMS_TITLE),
    printed.CLAIMS_INTRODUCTION .. '\n',
  })
  for _, section in ipairs(sections) do
    local number = section.header and section.header.attributes.number
    lines:insert(('\\subsection*{%s%s}'):format(number and number .. '\\quad ' or '', inlines(printed.section_name(section, words))))
    for _, entry in ipairs(section.entries) do
      lines:insert(('\\fbclaim{%s}{%s\\ \\ $\\rightarrow$~%s}{%s}'):format(inlines(entry.text), tex.code(entry.formula),
        tex.escape(entry.measured), tex.code(entry.command)))
    end
  end
  return table.concat(lines, '\n')
end

-- The template's variables, under the names that pandoc's own template gives them.
local function variables(document, front, words)
  local meta = document.meta.settings or {}
  local function latex_of(divs)
    if #divs == 0 then return nil end
    return pandoc.Inlines({ raw('%s', table.concat(divs:map(function(div) return write(div.content) end), ' ')) })
  end
  for _, kind in ipairs({ 'title', 'subtitle', 'date', 'keywords', 'abstract' }) do meta[kind] = latex_of(front[kind]) end

  meta.authors = front.author:map(tree.author_of)
  meta.author = meta.authors:map(function(author) return author.name end)
  meta['author-meta'] = table.concat(meta.author:map(stringify), ', ')
  meta['abstract-title'] = words.abstract
  meta['keywords-title'] = words.keywords
  meta.lang = stringify(document.meta.lang)
  meta['foreign-lang'] = not meta.lang:match('^en') and meta.lang:match('^%a+'):lower() or nil
  meta.natbib = job.natbib
  meta.bibliography = nil

  local style = meta['biblio-style'] and stringify(meta['biblio-style']) or 'plainnat'
  local sets_style = job.natbib and not (job.template or ''):find('\\bibliographystyle', 1, true)
  meta['header-includes'] = pandoc.Inlines({
    raw('%s%s', job.asset('preamble.tex'), sets_style and '\\bibliographystyle{' .. style:gsub('[^%w._-]', '') .. '}' or ''),
  })
  return meta
end

function Pandoc(document)
  local words = words_in(stringify(document.meta.lang))
  local sections = printed.list_claims(document.blocks)
  local title = tex.escape(stringify(document.blocks[1]:walk({ Note = function() return {} end })))
  local blocks = to_latex(printed.explain_retractions(document.blocks))
  local front = tree.take_front(blocks)
  if job.appendix and #sections > 0 then blocks:insert(raw_block('%s', claims_appendix(sections, words))) end

  local meta = variables(document, front, words)
  meta['title-meta'] = pandoc.Inlines({ raw('%s', title) })
  local template = pandoc.template.compile(job.template or job.asset('template.tex'), job.template_path)
  job.report.tex = pandoc.write(pandoc.Pandoc(blocks, meta), 'latex', { template = template, wrap_text = 'wrap-preserve' })

  local references = document.meta.references
  if references and #references > 0 then job.report.bib = bibliography.export(references) end
  job.save('write')
  return pandoc.Pandoc({})
end
