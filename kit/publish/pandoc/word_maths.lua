-- Rewrites TeX into the subset that pandoc converts, and that both Word and LibreOffice then display.
local word_maths = {}

-- LibreOffice prints an inverted question mark for a missing operand, as in "&= b", "\approx 5" or "{}^{14}C".
local EMPTY_OPERAND = '\\text{\u{200b}}'
local OPERATORS = {}
for name in ([[approx ast cap cdot circ cong cup div equiv ge geq gg gt gtrsim iff implies in land le leftarrow
  leftrightarrow Leftrightarrow leq lesssim ll longrightarrow lor lt mapsto mp ne neq notin oplus otimes parallel perp
  pm propto rightarrow Rightarrow setminus sim simeq subset subseteq supset times to vee wedge]]):gmatch('%a+') do
  OPERATORS['\\' .. name] = true
end
for sign in ('=<>+-*/'):gmatch('.') do OPERATORS[sign] = true end
local MAX_COLUMN_COUNT = 16
local SPACES = { ['\\,'] = true, ['\\;'] = true, ['\\!'] = true, ['\\ '] = true, ['\\quad'] = true, ['\\qquad'] = true }

---@return string token, integer end_position
local function read_token(tex, position)
  for _, pattern in ipairs({ '\\text%a*%b{}', '\\operatorname%*?%b{}', '\\begin{array}%b{}', '\\sqrt%b[]',
    '\\begin%b{}', '\\end%b{}', '\\left%s*[<>/]', '\\right%s*[<>/]', '\\%a+', '\\.', '.' }) do
    local token, stop = tex:match('^(' .. pattern .. ')()', position)
    if token then return token, stop end
  end
  return '', position + 1
end

---@param tex string
---@return string
local function add_empty_operands(tex)
  local output = {}
  local previous, position = '&', 1
  while position <= #tex do
    local token
    token, position = read_token(tex, position)
    local starts_group = previous == '&' or previous == '\\\\' or previous == '{' or previous:match('^\\begin')
    local ends_group = token == '&' or token == '\\\\' or token == '}' or token:match('^\\end')
    if (previous == '^' or previous == '_') and OPERATORS[token] then
      token = '{' .. EMPTY_OPERAND .. token .. ' ' .. EMPTY_OPERAND .. '}'
    elseif (starts_group and (OPERATORS[token] or token == '^' or token == '_' or ends_group))
      or (OPERATORS[previous] and (ends_group or (OPERATORS[token] and token ~= '-' and token ~= '+'))) then
      if token ~= '-' or tex:match('^%s*[}&]', position) then table.insert(output, EMPTY_OPERAND) end
    end
    table.insert(output, token)
    if not token:match('^%s') and not SPACES[token] then previous = token end
  end
  return table.concat(output) .. (OPERATORS[previous] and ' ' .. EMPTY_OPERAND or '')
end

-- LibreOffice reads a bar as "or", and a bracket with no partner of its own kind as an error. As text, both print.
---@param tex string
---@return string
local function quote_unpaired_delimiters(tex)
  local tokens, open_indexes = {}, {}
  local function quote_token(index) tokens[index] = '\\text{' .. tokens[index] .. '}' end
  local previous, position = '', 1
  while position <= #tex do
    local token
    token, position = read_token(tex, position)
    table.insert(tokens, token)
    if previous == '\\left' or previous == '\\right' or previous == '\\middle' then
      token = token:match('^%s') and previous or ''
    elseif token == '|' or token == '\\vert' or token == '\\lvert' or token == '\\rvert' or token == '\\mid' then
      tokens[#tokens] = '\\text{|}'
    elseif token == '(' or token == '[' then
      table.insert(open_indexes, #tokens)
    elseif token == ')' or token == ']' then
      local open_index = table.remove(open_indexes)
      if not open_index or tokens[open_index] ~= (token == ')' and '(' or '[') then
        quote_token(#tokens)
        if open_index then quote_token(open_index) end
      end
    end
    previous = token
  end
  for _, index in ipairs(open_indexes) do quote_token(index) end
  return table.concat(tokens)
end

-- Pandoc 3 writes an alignment's & as a character, which LibreOffice reads as "and". An array aligns in both programs,
-- unless its columns alternate between r and l, which pandoc takes for an alignment again.
---@param tex string
---@return string
local function replace_alignments(tex)
  local begin_array = '\\begin{array}{r' .. ('l'):rep(MAX_COLUMN_COUNT - 1) .. '}'
  for _, name in ipairs({ 'alignat%*?', 'alignedat', 'align%*?', 'aligned', 'split' }) do
    local argument = name:find('at') and '%s*%b{}' or ''
    tex = tex:gsub('\\begin{' .. name .. '}' .. argument, begin_array):gsub('\\end{' .. name .. '}', '\\end{array}')
  end
  return tex
end

-- TeX's old ways to change font, and sizes that Word chooses itself, are not in pandoc's reader of maths.
---@param tex string
---@return string
function word_maths.simplify(tex)
  for old, new in pairs({ rm = 'mathrm', bf = 'mathbf', it = 'mathit', cal = 'mathcal' }) do
    tex = tex:gsub('{%s*\\' .. old .. '%f[^%a]%s*([^{}]*)}', '{\\' .. new .. '{%1}}')
  end
  tex = tex:gsub('\\tag{([^}]*)}', '\\qquad\\text{(%1)}'):gsub('\\[Bb]igg?[lrm]?%f[^%a]', '')
  return add_empty_operands(quote_unpaired_delimiters(replace_alignments(tex)))
end

return word_maths
