-- Makes Lua's standard library safe and repeatable. sandbox.cpp runs this first, with its own functions.
local host = ...
local expose, spend = host.as_c_function, host.spend
local error, pcall, rawget, select, tostring, type = error, pcall, rawget, select, tostring, type
local raw_next, raw_sort, raw_setmetatable, raw_xpcall = next, table.sort, setmetatable, xpcall
local concat, move, pack = table.concat, table.move, table.pack
local to_integer, random, log, sqrt, max = math.tointeger, math.random, math.log, math.sqrt, math.max

---@param value any
---@param position integer
---@param name string
local function require_table(value, position, name)
  if type(value) ~= "table" then
    error("bad argument #" .. position .. " to '" .. name .. "' (table expected, got " .. type(value) .. ")")
  end
end

-- Nothing reaches outside. Lua 5.4.4 can overflow the stack of C in nested calls of coroutine.close.
collectgarbage, dofile, load, loadfile, warn, string.dump, coroutine.close = nil, nil, nil, nil, nil, nil, nil

print = expose(function(...)
  local words = pack(...)
  for index = 1, words.n do words[index] = tostring(words[index]) end
  host.print(concat(words, " "))
end)

-- Lua calls no hook inside a finaliser, nor, after a hook's error, inside a message handler or while it
-- closes the variables of a dead coroutine. So a script gets to run in none of them.
setmetatable = expose(function(object, metatable)
  if type(metatable) == "table" and (rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil) then
    error("a metatable cannot have __gc or __mode in the sandbox")
  end
  return raw_setmetatable(object, metatable)
end)

function xpcall(body, handler, ...)
  return raw_xpcall(body, function(problem)
    if not host.is_stopped() then return handler(problem) end
  end, ...)
end

for _, name in ipairs { "create", "wrap" } do
  local start = coroutine[name]
  local function pass_on(succeeded, ...)
    if not succeeded then error(..., 0) end
    return ...
  end
  coroutine[name] = expose(function(body)
    return start(type(body) == "function" and function(...) return pass_on(pcall(body, ...)) end or body)
  end)
end

-- The functions that can loop for long in C pay in advance.
---@param text any
---@param pattern any
---@param start any
---@param most_matches any
---@param is_plain any
local function pay_for_search(text, pattern, start, most_matches, is_plain)
  if type(text) == "number" then text = tostring(text) end
  if type(pattern) == "number" then pattern = tostring(pattern) end
  start, most_matches = to_integer(start or 1), to_integer(most_matches or math.maxinteger)
  if type(text) == "string" and type(pattern) == "string" and start and most_matches then
    host.spend_on_pattern(text, pattern, max(start < 0 and #text + start or start - 1, 0), most_matches, is_plain)
  end
end

local find, match, gmatch, gsub = string.find, string.match, string.gmatch, string.gsub
local rep, byte = string.rep, string.byte
string.find = expose(function(text, pattern, start, is_plain)
  is_plain = is_plain or (type(pattern) == "string" and not find(pattern, "[%^$*+?.([%%-]"))
  pay_for_search(text, pattern, start, 1, is_plain)
  return find(text, pattern, start, is_plain)
end)
string.match = expose(function(text, pattern, start)
  pay_for_search(text, pattern, start, 1)
  return match(text, pattern, start)
end)
string.gmatch = expose(function(text, pattern, start)
  local has_caret = type(pattern) == "string" and byte(pattern) == byte("^")
  pay_for_search(text, has_caret and "%" .. pattern or pattern, start)
  return gmatch(text, pattern, start)
end)
string.gsub = expose(function(text, pattern, replacement, most)
  pay_for_search(text, pattern, 1, most)
  if type(replacement) ~= "string" or #replacement < 64 then return gsub(text, pattern, replacement, most) end
  spend(select(2, gsub(text, pattern, "", most)) * (#replacement // 8))
  return gsub(text, pattern, replacement, most)
end)
string.rep = expose(function(text, count, separator)
  spend((to_integer(count) or 0) // 16)
  return rep(text, count, separator)
end)

---@return table
local function paid_move(source, first, last, to, target)
  local count = (to_integer(last) or 0) + 0.0 - (to_integer(first) or 0)
  spend(count > 1e15 and math.maxinteger or to_integer(max(count, 0)))
  return move(source, first, last, to, target)
end
table.move = expose(paid_move)
table.insert = expose(function(list, ...)
  require_table(list, 1, "insert")
  local after, count = #list + 1, select("#", ...)
  if count == 1 then
    list[after] = ...
    return
  end
  if count ~= 2 then error("wrong number of arguments to 'insert'") end
  local position, value = ...
  position = to_integer(position)
  if not position or position < 1 or position > after then
    error("bad argument #2 to 'insert' (position out of bounds)")
  end
  paid_move(list, position, after - 1, position + 1)[position] = value
end)
table.remove = expose(function(list, position)
  require_table(list, 1, "remove")
  local size = #list
  position = to_integer(position or size)
  if not position or position ~= size and (position < 1 or position > size + 1) then
    error("bad argument #2 to 'remove' (position out of bounds)")
  end
  local value = list[position]
  paid_move(list, position + 1, size, position)[max(position, size)] = nil
  return value
end)

-- Lua's own orders change from run to run: that of keys by a hash, and that of ties by the clock.
---@class Order
---@field keys any[] from the place `first` to the place `last`
---@field places table<any, integer>
---@field first integer
---@field last integer
---@field credit integer how many keys `next` may go through to look for new ones
---@field is_unsure boolean? the first key was given out without such a look

---@param object table
---@param lead any a key to put before the others, which are sorted
---@return Order
local function order_of(object, lead)
  local keys, places = host.sorted_keys(object), {}
  local first = lead == nil and 1 or 0
  keys[0] = lead
  for place = #keys, first, -1 do places[keys[place]] = place end
  return { keys = keys, places = places, first = first, last = #keys, credit = 0 }
end

---@param object table
---@param order Order
---@param place integer
---@return any key the first from that place on that still has a value
---@return any value
local function entry_from(object, order, place)
  for at = place, order.last do
    local key = order.keys[at]
    local value = rawget(object, key)
    if value ~= nil and order.places[key] == at then return key, value end
  end
  return nil
end

local orders = raw_setmetatable({}, { __mode = "k" })

--- New keys make a new order. A traversal may stand at a first key that was given unsure, so that stays first.
---@param object table
---@param order Order whose first key, if it has one, has a value
---@return Order
local function checked(object, order)
  for key in raw_next, object do
    if not order.places[key] then
      local lead = nil
      if order.is_unsure then lead = order.keys[order.first] end
      order = order_of(object, lead)
      break
    end
  end
  order.credit, order.is_unsure, orders[object] = 0, false, order
  return order
end

-- Lua cannot tell that a table has gained keys. So a loop that asks a large one for its first key again and
-- again has it looked through only now and then, and a traversal always has.
next = expose(function(object, key)
  require_table(object, 1, "next")
  local order = orders[object] or order_of(object)
  local keys, places = order.keys, order.places
  orders[object], order.credit = order, order.credit + 8
  while order.first <= order.last and rawget(object, keys[order.first]) == nil do
    if places[keys[order.first]] == order.first then places[keys[order.first]] = nil end
    keys[order.first], order.first = nil, order.first + 1
  end
  -- A key that has no place and no value was cleared, and came before all that are left.
  local is_start = key == nil or not places[key] and rawget(object, key) == nil
  if is_start and order.first <= order.last - 32 - order.credit then
    order.is_unsure = true
  elseif is_start or not places[key] or order.is_unsure and places[key] == order.first then
    order = checked(object, order)
  end
  return entry_from(object, order, is_start and order.first or order.places[key] + 1)
end)

local raw_pairs = pairs
pairs = expose(function(object)
  local iterator, state, first = raw_pairs(object)
  if iterator ~= raw_next then return iterator, state, first end
  require_table(object, 1, "pairs")
  local order = order_of(object)
  return function(_, key)
    return entry_from(object, order, key == nil and 1 or (order.places[key] or error("invalid key to 'next'")) + 1)
  end, object, nil
end)

table.sort = expose(function(list, is_less)
  require_table(list, 1, "sort")
  is_less = is_less or function(a, b) return a < b end
  local items, places = paid_move(list, 1, #list, 1, {}), {}
  for place = 1, #items do places[place] = place end
  raw_sort(places, function(a, b)
    if a < b then return not is_less(items[b], items[a]) end
    return a > b and is_less(items[a], items[b])
  end)
  for place = 1, #places do list[place] = items[places[place]] end
end)

local reseed = math.randomseed
math.randomseed = expose(function(first, second) return reseed(first or host.seed, second or 0) end)
math.randomseed()
host.random, host.raw_next = random, raw_next

math.randelem = expose(function(choices)
  require_table(choices, 1, "randelem")
  local values = {}
  for _, value in pairs(choices) do values[#values + 1] = value end
  return #values > 0 and values[random(#values)] or nil
end)

-- Marsaglia's polar method.
math.randn = expose(function(mean, deviation)
  local x, square
  repeat
    x = 2 * random() - 1
    square = x * x + (2 * random() - 1) ^ 2
  until square > 0 and square < 1
  return (mean or 0) + (deviation or 1) * x * sqrt(-2 * log(square) / square)
end)

-- Ember's recipes were written for Lua 5.1.
unpack, table.getn = table.unpack, rawlen

---@param path string such as "oak.size"
---@param globals table?
---@return function?
function host.find_function(path, globals)
  local found = globals or _G
  for name in gmatch(path, "[^.]+") do found = type(found) == "table" and found[name] or nil end
  return type(found) == "function" and found or nil
end
