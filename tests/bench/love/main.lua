-- Bouncing sprites, drawn one by one or through a SpriteBatch, LÖVE's fastest way. It takes the
-- command line of the other sides. A frame is finished by `present`, as LÖVE has no glFinish.

local function read_options(words)
  local options, i = {}, 1
  while words[i] do
    local name = words[i]:match("^%-%-(.*)")
    if name == "frames" or name == "size" or name == "screenshot" then
      i = i + 1
      options[name] = words[i]
    elseif not name then
      options[#options + 1] = words[i]
    end
    i = i + 1
  end
  return options
end

local function load_image(path)
  local file = assert(io.open(path, "rb"))
  local image = love.graphics.newImage(love.filesystem.newFileData(file:read("*a"), "sprite.png"))
  file:close()
  image:setFilter("nearest")
  return image
end

local function make_sprites(count, width, height)
  local sprites = {}
  for i = 0, count - 1 do
    sprites[i + 1] = {
      x = i % 1009 * 37 % width, y = i % 997 * 53 % height, speed_x = i % 7 - 3, speed_y = i % 5 - 2,
    }
  end
  return sprites
end

local function draw(sprites, image, batch, width, height)
  love.graphics.clear(0, 0, 0)
  if batch then batch:clear() end
  for i = 1, #sprites do
    local sprite = sprites[i]
    sprite.x, sprite.y = sprite.x + sprite.speed_x, sprite.y + sprite.speed_y
    if sprite.x < 0 or sprite.x > width then sprite.speed_x = -sprite.speed_x end
    if sprite.y < 0 or sprite.y > height then sprite.speed_y = -sprite.speed_y end
    if batch then batch:add(sprite.x, sprite.y) else love.graphics.draw(image, sprite.x, sprite.y) end
  end
  if batch then love.graphics.draw(batch) end
end

local function save_next_frame(path)
  love.graphics.captureScreenshot(function(picture)
    local file = assert(io.open(path, "wb"))
    file:write(picture:encode("png"):getString())
    file:close()
  end)
end

function love.errorhandler(message)
  io.stderr:write(message, "\n")
  os.exit(1)
end

function love.run()
  local options = read_options(love.arg.parseGameArguments(arg))
  local width, height = options.size:match("(%d+)x(%d+)")
  width, height = tonumber(width), tonumber(height)
  assert(love.window.setMode(width, height, { vsync = 0 }))
  local sprites = make_sprites(tonumber(options[1]), width, height)
  local image = load_image(options[2])
  local batch = options[3] == "batch" and love.graphics.newSpriteBatch(image, #sprites, "stream")

  local times, frames = {}, tonumber(options.frames)
  for frame = 1, frames do
    local start = love.timer.getTime()
    love.event.pump()
    draw(sprites, image, batch, width, height)
    if frame == frames and options.screenshot then save_next_frame(options.screenshot) end
    love.graphics.present()
    times[frame] = (love.timer.getTime() - start) * 1000
  end
  table.sort(times)
  io.stderr:write(string.format('{"frame_ms": %.5f}\n', times[math.floor(frames / 2) + 1]))
  return function() return 0 end
end
