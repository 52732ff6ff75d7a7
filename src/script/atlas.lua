-- Atlas.Message and tolua.type, as Ember gives them to its scripts. Each object keeps its content under the key
-- `true`, where conversion.cpp finds it.
local host = ...
local expose, raw_next = host.as_c_function, host.raw_next
local error, getmetatable, pairs, rawget, setmetatable, type = error, getmetatable, pairs, rawget, setmetatable, type
local number_type, to_integer = math.type, math.tointeger

local Element, ListType, MapType = {}, {}, {}
local element_meta = { __name = "Atlas::Message::Element", __index = Element }
local list_meta = { __name = "Atlas::Message::ListType" }
local map_meta = { __name = "Atlas::Message::MapType" }

-- The number of each type in Atlas.
local type_numbers = { none = 0, int = 1, float = 2, ptr = 3, string = 4, map = 5, list = 6 }

---@param meta table
---@param content any
---@return table
local function object(meta, content) return setmetatable({ [true] = content }, meta) end

---@param self any
---@param meta table
---@return any
local function content_of(self, meta)
  if meta == element_meta and type(self) == "number" then return self end
  if getmetatable(self) ~= meta then error("a method of " .. meta.__name .. " must be called with a colon") end
  return rawget(self, true)
end

---@param value any a plain value or an object
---@return table element a deep copy
local function element_of(value)
  if getmetatable(value) == element_meta then value = rawget(value, true) end
  local kind, meta = type(value), getmetatable(value)
  if kind == "boolean" then return object(element_meta, value and 1 or 0) end
  if kind == "nil" or kind == "number" or kind == "string" then return object(element_meta, value) end
  if kind ~= "table" then error("an Atlas element cannot hold a " .. kind) end
  local is_object, items = meta == list_meta or meta == map_meta, {}
  for key, item in raw_next, is_object and rawget(value, true) or value do
    items[key] = element_of(item)
    if type(key) == "string" then meta = map_meta end
  end
  return object(element_meta, object(meta == map_meta and map_meta or list_meta, items))
end

-- A float that is handed to a script is a plain number, and all numbers have the methods of an element.
local given_floats = {}
host.set_metatable_of_numbers {
  __metatable = false,
  __index = function(_, key) return Element[key] or error("attempt to index a number value") end,
}

---@param value any a plain value, as it is pushed for an adapter
---@return any
function host.argument_of(value)
  if number_type(value) == "float" then
    given_floats[value] = true
    return value
  end
  if type(value) ~= "table" then return element_of(value) end
  local items = {}
  for place = 1, #value do items[place] = host.argument_of(value[place]) end
  return object(element_meta, object(list_meta, items))
end

---@param value any
---@return table element in which a bare number is a float, as in Ember
local function ember_element_of(value) return element_of(type(value) == "number" and value + 0.0 or value) end

---@param element table
---@return string
local function type_of(element)
  local content = content_of(element, element_meta)
  if type(content) == "table" then return getmetatable(content) == map_meta and "map" or "list" end
  if type(content) == "number" then return number_type(content) == "integer" and "int" or "float" end
  return content and "string" or "none"
end

function Element:getType() return type_numbers[type_of(self)] end

for suffix, types in pairs {
  None = { none = true }, Ptr = {}, Int = { int = true }, Float = { float = true }, Num = { int = true, float = true },
  String = { string = true }, List = { list = true }, Map = { map = true },
} do
  Element["is" .. suffix] = function(self) return types[type_of(self)] or false end
  Element["as" .. suffix] = function(self)
    local kind, content = type_of(self), content_of(self, element_meta)
    if types[kind] then return content end
    -- A number adapter always gives a float.
    if suffix == "Int" and kind == "float" and to_integer(content) then return to_integer(content) end
    error("as" .. suffix .. " is called on an element of the type " .. kind)
  end
end

function element_meta.__eq(a, b) return rawget(a, true) == rawget(b, true) end
function element_meta:__tostring()
  local content = rawget(self, true)
  return type(content) == "table" and type_of(self) .. " of " .. content:size() or tostring(content)
end

function ListType:size() return #content_of(self, list_meta) end
function ListType:clear() rawset(self, true, content_of(self, list_meta) and {}) end
function ListType:push_back(value)
  if value == nil then error("push_back needs a value") end
  local items = content_of(self, list_meta)
  items[#items + 1] = ember_element_of(value)
end
function ListType:push_back_float(value)
  ListType.push_back(self, tonumber(value) or error("push_back_float needs a number"))
end
function ListType:push_back_int(value)
  local whole = to_integer((math.modf(tonumber(value) or error("push_back_int needs a number"))))
  ListType.push_back(self, element_of(whole or error("push_back_int needs a number of at most 64 bits")))
end
function ListType:pairs()
  local items = content_of(self, list_meta)
  return function(_, index)
    if items[index + 2] then return index + 1, items[index + 2] end
  end, self, -1
end
function list_meta:__index(key)
  if type(key) == "number" then return rawget(self, true)[key + 1] end
  return ListType[key]
end
function list_meta:__newindex(index, value)
  if type(index) ~= "number" or not self[index] then error("the list has no item " .. tostring(index)) end
  rawget(self, true)[index + 1] = ember_element_of(value)
end

function MapType:size()
  local count = 0
  for _ in raw_next, content_of(self, map_meta) do count = count + 1 end
  return count
end
function MapType:clear() rawset(self, true, content_of(self, map_meta) and {}) end
function MapType:get(key) return content_of(self, map_meta)[key] end
function MapType:set(key, value)
  if type(key) ~= "string" then error("the key of a map must be a string") end
  content_of(self, map_meta)[key] = value ~= nil and ember_element_of(value) or nil
end
function MapType:pairs() return pairs(content_of(self, map_meta)) end
function map_meta:__index(key) return MapType[key] or rawget(self, true)[key] end
map_meta.__newindex = MapType.set
list_meta.__len, list_meta.__pairs = ListType.size, ListType.pairs
map_meta.__len, map_meta.__pairs = MapType.size, MapType.pairs

for class, construct in pairs {
  [Element] = ember_element_of,
  [ListType] = function() return object(list_meta, {}) end,
  [MapType] = function() return object(map_meta, {}) end,
} do
  function class.new(_, value) return construct(value) end
  for name, method in pairs(class) do class[name] = expose(method) end
  class.new_local = class.new
  setmetatable(class, { __call = class.new })
end
for name, number in pairs(type_numbers) do Element["TYPE_" .. name:upper()] = number end

Atlas = { Message = { Element = Element, ListType = ListType, MapType = MapType } }
tolua = {
  type = function(value)
    local meta = number_type(value) == "float" and given_floats[value] and element_meta or getmetatable(value)
    return (meta == element_meta or meta == list_meta or meta == map_meta) and meta.__name or type(value)
  end,
}
