-- The last filter for the site: the page's HTML, in pieces, with a slot wherever the kit has something to put. It also
-- lists the claims, equations, images and links that a reader will meet, which a paper is checked by too.
package.path = pandoc.path.directory(PANDOC_SCRIPT_FILE) .. '/?.lua'

local html = require 'html'
local job = require 'job'
local tree = require 'tree'
local words_in = require 'words'

local report = job.report
local stringify = pandoc.utils.stringify
report.claims = pandoc.List()
report.equations = pandoc.List()
report.images = pandoc.List()
report.links = pandoc.List()

-- In characters. What is longer may need to wrap on a phone.
local LONGEST_UNBROKEN = 18

local function slot(kind, index)
  return ('\u{fdd0}%s %d\u{fdd0}'):format(kind, index - 1)
end

local function add(list, kind, item)
  list:insert(item)
  return slot(kind, #list)
end

local function raw(format, ...)
  return pandoc.RawInline('html', format:format(...))
end

local function raw_block(format, ...)
  return pandoc.RawBlock('html', format:format(...))
end

local function id_attribute(id)
  return id ~= '' and (' id="%s"'):format(html.escape(id)) or ''
end

local function write(blocks)
  return tree.trim(pandoc.write(pandoc.Pandoc(blocks), 'html5', { wrap_text = 'wrap-none' }))
end

local function write_inlines(inlines)
  return write({ pandoc.Plain(inlines) })
end

local function mark_struck(strikeout)
  return strikeout:walk({
    Link = function(link)
      link.attributes.struck = 'yes'
      return link
    end,
  })
end

local function dress_claim(link)
  local formula = tree.formula_of(link)
  if not formula then return nil end
  local text = stringify(link:walk({
    Span = function(span) return span.attributes.near and pandoc.Str(span.attributes.near) end,
  }))
  local claim = { formula = formula, text = text, struck = link.attributes.struck ~= nil }
  local is_quantity = text:match('%d.* ') and utf8.len(text) <= LONGEST_UNBROKEN
  return { raw('<a%s%s>', add(report.claims, 'claim', claim), is_quantity and ' data-unbroken' or '') }
    .. link.content .. { raw('</a>') }
end

local function address_slot(address)
  if address == '' or address:match('^#') or tree.has_scheme(address) then return nil end
  return add(report.links, 'link', { target = address })
end

local function dress_link(link)
  if tree.is(link, 'fb-reference') then return pandoc.Link(link.content, link.target, '', { class = 'reference' }) end
  link.attributes.struck = nil
  link.target = address_slot(link.target) or link.target
  return link
end

local ADDRESSES = { src = true, href = true, poster = true, data = true }

local function dress_html(element)
  element.text = html.rewrite_attributes(element.text, function(name, value)
    if ADDRESSES[name] then return address_slot(value) end
    if name ~= 'srcset' or value:match('data:') then return nil end
    return (value:gsub('([^%s,]+)([^,]*)', function(address, size)
      return (address_slot(address) or html.escape(address)) .. html.escape(size)
    end))
  end)
  return element
end

-- What an <img> cannot show. A PDF is embedded where the browser can, and is a link elsewhere.
local function dress_media(image, kind, attributes)
  local source = address_slot(image.src) or html.escape(image.src)
  local text = html.escape(#image.caption > 0 and stringify(image.caption) or image.src)
  local link = ('<a href="%s">%s</a>'):format(source, text)
  if kind then return raw('<%s src="%s" controls preload="metadata" aria-label="%s"%s>%s</%s>', kind, source, text, attributes, link, kind) end

  if not image.src:lower():match('%.pdf$') then
    job.problem(image.src, 'a browser cannot show %s; convert it to SVG, PNG, JPEG or MP4, or link to it', image.src)
  end
  return raw('<object data="%s" type="application/pdf" aria-label="%s"%s>%s</object>', source, text, attributes, link)
end

local function dress_image(image)
  local attributes = { id_attribute(image.identifier) }
  local styles = {}
  for _, side in ipairs({ 'width', 'height' }) do
    local length = image.attributes[side]
    if length then table.insert(styles, side .. ':' .. html.escape(length) .. (length:match('^[%d.]+$') and 'px' or '')) end
  end
  if #styles > 0 then table.insert(attributes, (' style="%s"'):format(table.concat(styles, ';'))) end
  if #image.classes > 0 then table.insert(attributes, (' class="%s"'):format(html.escape(table.concat(image.classes, ' ')))) end

  local kind = tree.get_media_kind(image.src)
  if kind ~= 'image' and not (job.printed and not kind) then return dress_media(image, kind, table.concat(attributes)) end
  return raw('%s', add(report.images, 'image', {
    source = image.src,
    title = image.title,
    alt = image.attributes['fig-alt'] or image.attributes.alt or stringify(image.caption),
    attributes = table.concat(attributes),
  }))
end

local function equation_slot(maths, near)
  local equation = { tex = maths.text, display = maths.mathtype == 'DisplayMath', near = near or maths.text }
  return add(report.equations, 'equation', equation)
end

-- Maths is set in boxes, after which a browser will break a line even before a comma.
local function hold_punctuation(inlines)
  for i = #inlines - 1, 1, -1 do
    local maths, after = inlines[i], inlines[i + 1]
    local is_short = maths.t == 'Span' and tree.is(maths, 'fb-maths') and #maths.content[1].text <= LONGEST_UNBROKEN
    if is_short and after.t == 'Str' and after.text:match('^[,.;:?!)]+$') then
      inlines:insert(i + 2, raw('</span>'))
      inlines:insert(i, raw('<span data-unbroken>'))
    end
  end
  return inlines
end

local function dress_maths(span)
  if tree.is(span, 'fb-maths') then return raw('%s', equation_slot(span.content[1], span.attributes.near)) end
  if not tree.is(span, 'fb-equation') then return nil end

  local anchors = (span.attributes.labels or ''):gsub('(%S+)=%d+ ?', function(name)
    return ('<span%s></span>'):format(id_attribute(name))
  end)
  local number = span.attributes.number
  return raw('<span class="equation"%s>%s<span class="formula">%s</span>%s</span>', id_attribute(span.identifier), anchors,
    equation_slot(span.content[1], span.attributes.near),
    number and ('<span class="number">(%s)</span>'):format(html.escape(number)) or '')
end

local function caption_of(div, inlines)
  if not div.attributes.label then return '' end
  return ('<p class="caption"><b>%s.</b> %s</p>'):format(div.attributes.label, write_inlines(inlines))
end

-- A figure of one image has tools, and may be live. It lists the claims of its caption, for the numbers of its control.
local function dress_figure(div)
  local content, caption = tree.split_caption(div)
  local pictures = write(content)
  local caption_html = caption_of(div, caption)
  local index = tonumber(pictures:match('^\u{fdd0}image (%d+)\u{fdd0}$'))
  if not index then
    local grid = div.attributes.columns and (' style="--columns:%s"'):format(div.attributes.columns) or ''
    return raw_block('<figure%s><div class="pictures"%s>%s</div><figcaption>%s</figcaption></figure>',
      id_attribute(div.identifier), grid, pictures, caption_html)
  end

  local image = report.images[index + 1]
  image.figure = true
  image.claims = pandoc.List()
  for claim in caption_html:gmatch('\u{fdd0}claim (%d+)') do image.claims:insert(tonumber(claim)) end
  return raw_block('<figure%s%s>%s<figcaption>%s%s</figcaption></figure>', id_attribute(div.identifier),
    slot('figure', index + 1), pictures, caption_html, slot('tools', index + 1))
end

local function dress_div(div)
  if tree.is(div, 'fb-figure') then return dress_figure(div) end
  if tree.is(div, 'fb-subfigure') then
    local content, caption = tree.split_caption(div)
    return raw_block('<figure class="subfigure"%s>%s<figcaption><p class="caption"><b>(%s)</b> %s</p></figcaption></figure>',
      id_attribute(div.identifier), write(content), div.attributes.letter, write_inlines(caption))
  end
  if tree.is(div, 'fb-table') then
    local content, caption = tree.split_caption(div)
    return raw_block('<div class="table"%s>%s<div class="rows" tabindex="0">%s</div></div>', id_attribute(div.identifier),
      caption_of(div, caption), write(content))
  end
  if tree.is(div, 'fb-alert') then
    return raw_block('<aside class="alert %s"><p class="kind">%s</p>%s</aside>', div.attributes.kind,
      html.escape(div.attributes.label), write(div.content))
  end
end

local function take_notes(blocks, words)
  local notes = pandoc.List()
  local marked = blocks:walk({
    Note = function(note)
      local number = #notes + 1
      notes:insert(('<li id="fb-note-%d"><div class="text">%s</div><a href="#fb-noted-%d" role="doc-backlink" aria-label="Back">↑</a></li>')
        :format(number, write(pandoc.Blocks(note.content):walk({ Div = dress_div })), number))
      return raw('<a class="noted" id="fb-noted-%d" href="#fb-note-%d" role="doc-noteref"><sup>%d</sup></a>', number, number, number)
    end,
  })
  if #notes == 0 then return marked, '' end
  return marked, ('<section class="notes" role="doc-endnotes"><h2>%s</h2><ol>%s</ol></section>'):format(words.notes, table.concat(notes, '\n'))
end

-- Links cannot nest, and each claim and note has one place.
local function without_links(text)
  return (text:gsub('<a class="noted".-</a>', ''):gsub('</?a%f[^%a][^>]*>', ''))
end

local function dress_headings(blocks, words)
  local entries = pandoc.List()
  local dressed = blocks:walk({
    Header = function(header)
      local number = header.attributes.number and ('<span class="number">%s</span> '):format(header.attributes.number) or ''
      if header.level == 2 then
        entries:insert(('<li><a href="#%s">%s<span>%s</span></a></li>'):format(html.escape(header.identifier), number,
          without_links(write_inlines(header.content))))
      end
      header.attributes.number = nil
      header.content:insert(1, raw('%s', number))
      return header
    end,
  })
  if #entries < 3 then return dressed, '' end
  return dressed, ('<nav class="contents"><details><summary>%s</summary><ol>%s</ol></details></nav>'):format(words.contents, table.concat(entries))
end

local function author_html(div)
  local author = tree.author_of(div)
  local name = write_inlines(author.name or {})
  local address = author.url and stringify(author.url) or author.email and 'mailto:' .. stringify(author.email)
  if address then name = ('<a href="%s">%s</a>'):format(html.escape(address), without_links(name)) end
  local affiliation = author.affiliation and ('<small>%s</small>'):format(write_inlines(author.affiliation)) or ''
  return ('<span class="author">%s%s</span>'):format(name, affiliation)
end

local function front_html(front)
  local function wrap(divs, format)
    return table.concat(divs:map(function(div) return format:format(id_attribute(div.identifier), write(div.content)) end))
  end
  local byline = table.concat(front.author:map(author_html)) .. wrap(front.date, '<span class="date"%s>%s</span>')
  return {
    heading = wrap(front.title, '<h1%s>%s</h1>') .. wrap(front.subtitle, '<p class="subtitle"%s>%s</p>'),
    byline = byline ~= '' and ('<p class="byline">%s</p>'):format(byline) or '',
    abstract = wrap(front.abstract, '<section class="abstract"%s>%s</section>')
      .. wrap(front.keywords, '<p class="keywords"%s>%s</p>'),
  }
end

function Pandoc(document)
  local words = words_in(stringify(document.meta.lang))
  local plain = tree.take_front(tree.slice(document.blocks, 1))
  local function text_of(divs) return divs[1] and stringify(divs[1]:walk({ Note = function() return {} end })) end
  report.title = text_of(plain.title)
  report.subtitle = text_of(plain.subtitle)

  local blocks = document.blocks
    :walk({ RawInline = dress_html, RawBlock = dress_html, Strikeout = mark_struck })
    :walk({ Image = function(image) -- alt text is plain, but its claims are counted
      image.caption = pandoc.Inlines(stringify(image.caption:walk({ Link = dress_claim })))
      return image
    end })
    :walk({ Link = dress_claim })
    :walk({ Inlines = hold_punctuation })
    :walk({ Span = dress_maths, Link = dress_link, Image = dress_image })
    :walk({ Math = function(maths) return raw('%s', equation_slot(maths)) end })

  local notes, contents
  blocks, notes = take_notes(blocks, words)
  blocks, contents = dress_headings(blocks, words)
  blocks = blocks:walk({ Div = dress_div })

  report.html = front_html(tree.take_front(blocks))
  report.html.contents = contents
  report.html.body = write(blocks) .. notes
  job.save('write')
  return pandoc.Pandoc({})
end
