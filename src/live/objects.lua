-- The objects of a world, as its behaviours see them. questions.cpp answers what this asks.
local host = ...
local ask, expose, find_function = host.ask, host.as_c_function, host.find_function
local error, ipairs, rawget, setmetatable, tostring, type = error, ipairs, rawget, setmetatable, tostring, type
local concat, pack, sub, huge = table.concat, table.pack, string.sub, math.huge
local shared = _G

local objects, ids = {}, {} -- The object of each id, and the reverse.
local states, globals = {}, {}
local methods, fields = {}, {}

---@param object any
---@param name string of the method
---@return integer
local function id_of(object, name)
  return ids[object] or error(name .. ": call it with a colon on an object that exists, as in object:" .. name .. "()")
end

local Object = { __name = "object", __metatable = false }

---@param id integer?
---@return table?
local function object_of(id)
  if id and not objects[id] then
    objects[id] = setmetatable({}, Object)
    ids[objects[id]] = id
  end
  return objects[id]
end

function Object.__index(object, key)
  if key == "exists" then return ids[object] ~= nil end
  if not ids[object] then error("the object has been deleted") end
  if fields[key] then return fields[key](ids[object]) end
  return methods[key] or error("an object has no '" .. tostring(key) .. "'; its variables are in object.state")
end

function Object.__newindex(_, key)
  error("'" .. tostring(key) .. "' cannot be set on an object; its variables are in object.state")
end

function Object.__tostring(object) return ids[object] and ask("path", ids[object]) or "a deleted object" end

function fields.name(id) return ask("name", id) end
function fields.path(id) return ask("path", id) end
function fields.parent(id) return object_of(ask("parent", id)) end

function fields.children(id)
  local children = ask("children", id)
  for place, child in ipairs(children) do children[place] = object_of(child) end
  return children
end

function fields.state(id)
  if not states[id] then
    states[id] = {}
    for _, variable in ipairs(ask("state", id)) do
      local name, value, is_truth = variable[1], variable[2], variable[3] == 1
      if is_truth then value = value == 1 end
      states[id][name] = value
    end
  end
  return states[id]
end

---@param names string[]
---@param convert fun(answer: any): any
local function add_methods(names, convert)
  for _, name in ipairs(names) do
    methods[name] = expose(function(object, ...) return convert((ask(name, id_of(object, name), ...))) end)
  end
end

add_methods({ "pose", "world_pose", "joint", "material", "shape" }, function(answer) return answer end)
add_methods({ "set_pose", "move", "turn", "set_joint" }, function(answer) return answer == 1 end)
add_methods({ "paint", "set_material", "set_shape", "after", "every", "cancel", "delete" }, function() end)
add_methods({ "find", "load" }, object_of)

shared.scene = object_of(0)
shared.now = expose(function() return ask("time", 0) end)
shared.message = expose(function(...)
  local words = pack(...)
  for index = 1, words.n do words[index] = sub(tostring(words[index]), 1, 2000) end
  ask("message", 0, concat(words, " "))
end)

--- An object's scripts write their own globals, and read those of the objects above it too.
---@param id integer
---@return table
local function nearest_globals(id)
  while id and not globals[id] do id = ask("parent", id) end
  return globals[id] or shared
end

function host.globals_of(id)
  if not globals[id] then
    local own = setmetatable({}, { __index = nearest_globals(id), __metatable = false })
    own._G, globals[id] = own, own
  end
  return globals[id]
end

---@param id integer
---@param name string
---@return function
local function handler_of(id, name)
  return find_function(name, nearest_globals(id))
    or error("no script of '" .. ask("path", id) .. "' or above it defines the function '" .. name .. "'")
end

function host.check_handler(id, name) handler_of(id, name) end

function host.handle(id, name, event, user_data)
  local handler = handler_of(id, name)
  local down = event.modifiers
  event.modifiers = { shift = down[1] == 1, control = down[2] == 1, alt = down[3] == 1, meta = down[4] == 1 }
  event.object, event.other = object_of(event.object), object_of(event.other)
  handler(object_of(id), event, user_data)
end

--- A truth value is a list, with one item if it is true. A value that JSON cannot hold as it is gives nothing.
function host.variable(id, name)
  local value = rawget(fields.state(id), name)
  if type(value) == "boolean" then return { value and 1 or nil } end
  if type(value) == "string" then return sub(value, 1, 2000) end
  return type(value) == "number" and value > -huge and value < huge and value or nil
end

function host.drop(id)
  -- The globals of the objects below still lead through this table.
  for key in host.raw_next, globals[id] or {} do globals[id][key] = nil end
  states[id] = nil
end

function host.forget(id)
  if objects[id] then ids[objects[id]] = nil end
  objects[id], states[id], globals[id] = nil, nil, nil
end
