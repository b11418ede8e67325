-- What a filter was asked to do, and what it reports back. kit/publish/pandoc.c writes the one and reads the other.
local folder = pandoc.path.directory(PANDOC_SCRIPT_FILE)
local job = dofile(folder .. '/request.lua')

job.report = { problems = pandoc.List(), notices = pandoc.List() }

-- Pandoc keeps no positions, so a place is given as `near`: text that the notebook holds there.
function job.problem(near, format, ...)
  job.report.problems:insert({ near = near, message = format:format(...) })
end

-- The same for what the author should know but need not mend.
function job.notice(near, format, ...)
  job.report.notices:insert({ near = near, message = format:format(...) })
end

function job.read(path)
  local file = io.open(path, 'rb')
  if not file then return nil end
  local text = file:read('a')
  file:close()
  return text
end

function job.asset(name)
  return job.read(folder .. '/' .. name)
end

-- Writes a file beside the filters, and returns its path.
function job.write_asset(name, text)
  local file = assert(io.open(folder .. '/' .. name, 'wb'))
  assert(file:write(text))
  assert(file:close())
  return folder .. '/' .. name
end

local function to_json(value)
  if type(value) == 'string' then
    local escaped = value:gsub('[%c"\\]', function(letter) return ('\\u%04x'):format(letter:byte()) end)
    return '"' .. escaped .. '"'
  end
  if type(value) ~= 'table' then return tostring(value) end

  local parts = {}
  if #value > 0 or next(value) == nil then
    for _, item in ipairs(value) do table.insert(parts, to_json(item)) end
    return '[' .. table.concat(parts, ',') .. ']'
  end
  for key, item in pairs(value) do table.insert(parts, to_json(key) .. ':' .. to_json(item)) end
  return '{' .. table.concat(parts, ',') .. '}'
end

function job.save(name)
  job.write_asset(name .. '.json', to_json(job.report))
end

return job
