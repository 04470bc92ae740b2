function love.conf(settings)
  settings.window = nil -- main.lua opens it, once it has read the size
  for _, module in ipairs({ "audio", "sound", "joystick", "physics", "video" }) do
    settings.modules[module] = false
  end
end
