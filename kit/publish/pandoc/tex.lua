-- Text as LaTeX that pdflatex reads with no further package, and that can do nothing but be printed.
local tex = {}

local SYMBOLS = {} -- each letter as maths
for letter, command in ([[
α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ϑ vartheta ι iota κ kappa λ lambda μ mu
µ mu ν nu ξ xi π pi ρ rho σ sigma ς varsigma τ tau υ upsilon φ varphi ϕ phi χ chi ψ psi ω omega Γ Gamma Δ Delta
Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega Ω Omega ± pm ∓ mp × times · cdot ⋅ cdot ÷ div ≈ approx ≃ simeq
∼ sim ≠ neq ≡ equiv ≤ leq ≥ geq ≪ ll ≫ gg ≲ lesssim ≳ gtrsim ∝ propto ∞ infty ∂ partial ∇ nabla √ surd ∑ sum ∫ int
∈ in → rightarrow ← leftarrow ↔ leftrightarrow ⇒ Rightarrow ↑ uparrow ↓ downarrow ⟨ langle ⟩ rangle ℏ hbar ℓ ell
⊥ perp ∥ parallel ⊙ odot ✓ checkmark]]):gmatch('(%S+)%s+(%a+)') do
  SYMBOLS[letter] = '\\' .. command
end
for letter, written in pairs({ ['−'] = '-', ['°'] = '^\\circ', ['′'] = "'", ['″'] = "''" }) do SYMBOLS[letter] = written end
local THIN_SPACES = { ['\u{2009}'] = '\\,', ['\u{202f}'] = '\\,' }
for mark, letters in pairs({ ['^'] = '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻', ['_'] = '₀₁₂₃₄₅₆₇₈₉₊₋' }) do
  local index = 1
  for letter in letters:gmatch(utf8.charpattern) do
    SYMBOLS[letter] = ('%s{%s}'):format(mark, ('0123456789+-'):sub(index, index))
    index = index + 1
  end
end

local SPECIAL = {
  ['\\'] = '\\textbackslash{}', ['{'] = '\\{', ['}'] = '\\}', ['$'] = '\\$', ['&'] = '\\&', ['#'] = '\\#', ['%'] = '\\%',
  ['_'] = '\\_', ['^'] = '\\textasciicircum{}', ['~'] = '\\textasciitilde{}', ['<'] = '\\textless{}',
  ['>'] = '\\textgreater{}', ['|'] = '\\textbar{}', ['['] = '{[}', [']'] = '{]}', ['\u{a0}'] = '~',
}
local AS_TYPED = { ["'"] = '\\textquotesingle{}', ['`'] = '\\textasciigrave{}', ['"'] = '\\textquotedbl{}' }

local MAX_UNBROKEN_LENGTH = 24 -- in letters

-- Appends a symbol to maths. Consecutive superscripts, or subscripts, share one group.
local function append_symbol(maths, symbol)
  local mark, digit = symbol:match('^([_^]){(.)}$')
  local start = mark and maths:match('^(.*%' .. mark .. '{[%d+-]*)}$')
  if start then return start .. digit .. '}' end
  local is_second_script = symbol:match("^[_^']") and (maths:match("[}']$") or maths:match('\\circ$'))
  return maths .. (is_second_script and '{}' or '') .. symbol
end

-- Writes each run of symbols as one formula, with the number that follows a sign. `format_letter` writes the rest.
local function convert_text(text, format_letter, maths_format)
  local output, maths, position = {}, '', 1
  while position <= #text do
    local letter = text:match('^' .. utf8.charpattern, position) or text:sub(position, position)
    position = position + #letter
    if SYMBOLS[letter] then
      local number = (letter == '−' or letter == '±') and (text:match('^%d+%.%d+', position) or text:match('^%d+', position)) or ''
      maths = append_symbol(maths, SYMBOLS[letter]) .. number
      position = position + #number
    else
      table.insert(output, (maths ~= '' and maths_format:format(maths) or '') .. (THIN_SPACES[letter] or format_letter(letter)))
      maths = ''
    end
  end
  return table.concat(output) .. (maths ~= '' and maths_format:format(maths) or '')
end

-- For text that is LaTeX already. The braces keep BibTeX from changing a command's case.
function tex.replace_symbols(text)
  local function keep(letter) return letter end
  return (text:gsub('[^$]+', function(part)
    return convert_text(part, keep, text:find('$', 1, true) and '{\\ensuremath{%s}}' or '{$%s$}')
  end))
end

function tex.convert_maths(maths)
  if not maths:find('[\128-\255]') then return maths end
  local with_text = maths:gsub('\\text%a*%b{}', function(text) return convert_text(text, tostring, '\\ensuremath{%s}') end)
  local output = ''
  for letter in with_text:gmatch(utf8.charpattern) do
    local needs_space = letter:match('^%a') and output:byte(-1) == 1
    output = output:gsub('\1$', needs_space and ' ' or '')
    if SYMBOLS[letter] then output = append_symbol(output, SYMBOLS[letter]) .. (SYMBOLS[letter]:match('%a$') and '\1' or '')
    else output = output .. (THIN_SPACES[letter] or letter) end
  end
  return (output:gsub('\1$', ''))
end

-- A word that is longer than any in a language, such as a checksum or a path, may break at intervals.
local function allow_breaks(format_letter, text)
  local is_long = text:find(('[!-~]'):rep(MAX_UNBROKEN_LENGTH + 1))
  local run_length = 0
  return function(letter)
    run_length = letter == ' ' and 0 or run_length + 1
    local breaks = is_long and (run_length >= MAX_UNBROKEN_LENGTH // 2 or (letter:match('[/,(_]') and run_length > 3))
    if breaks then run_length = 0 end
    return format_letter(letter) .. (breaks and '\\allowbreak{}' or '')
  end
end

local function escape_letter(letter)
  return SPECIAL[letter] or letter
end

function tex.escape(text)
  return convert_text(text, escape_letter, '$%s$')
end

-- A word as LaTeX, or nil if pandoc's own writer serves.
function tex.convert_word(word)
  local is_identifier = #word > MAX_UNBROKEN_LENGTH and not word:match('^%p*%a[%l-]*%p*$')
  local converted = convert_text(word, is_identifier and allow_breaks(escape_letter, word) or escape_letter, '$%s$')
  return converted ~= word:gsub(utf8.charpattern, SPECIAL) and converted or nil
end

-- Typewriter text, with no ligatures.
function tex.code(text)
  local has_dashes = text:find('--', 1, true)
  local escaped = convert_text(text, allow_breaks(function(letter)
    return letter == '-' and has_dashes and '-{}' or AS_TYPED[letter] or escape_letter(letter)
  end, text), '$%s$')
  escaped = escaped:gsub('^ ', '~'):gsub(' ( +)', function(more) return ' ' .. ('~'):rep(#more) end)
  return '\\texttt{' .. escaped:gsub('\\allowbreak{} ', ' ') .. '}'
end

function tex.label(name)
  return (name:gsub('[^%w:.-]', function(byte) return ('x%02x'):format(byte:byte()) end))
end

return tex
