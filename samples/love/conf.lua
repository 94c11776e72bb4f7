function love.conf(settings)
    settings.window.title = "Wolves"
    settings.window.width = 640
    settings.window.height = 480
    settings.modules.audio = false
    settings.modules.sound = false
    settings.modules.joystick = false
end
