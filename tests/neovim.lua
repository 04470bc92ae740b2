-- Edits main.ssc as a user would, for suites/lsp.py, and prints what it saw as JSON.
local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 5), "timed out waiting for " .. what)
end

local function highlight_groups()
  local groups = {}
  local places = { { 1, 1 }, { 1, 9 }, { 2, 1 }, { 2, 9 }, { 2, 15 }, { 2, 24 }, { 4, 1 } }
  for _, place in ipairs(places) do
    table.insert(groups, vim.fn.synIDattr(vim.fn.synID(place[1], place[2], 1), "name"))
  end
  return groups
end

local function edit()
  local seen = { groups = highlight_groups() }
  wait_for("the server", function() return vim.lsp.buf.server_ready() and #vim.lsp.buf_get_clients() > 0 end)

  vim.cmd("3s/shift/shfit/")
  wait_for("an error", function() return #vim.diagnostic.get(0) == 1 end)
  seen.error = vim.diagnostic.get(0)[1].col
  vim.cmd("3s/shfit/shift/")
  wait_for("no errors", function() return #vim.diagnostic.get(0) == 0 end)

  vim.fn.search("shift")
  vim.cmd("normal gd")
  wait_for("the definition", function() return vim.fn.expand("%:t") ~= "main.ssc" end)
  seen.definition = { vim.fn.expand("%:t"), unpack(vim.api.nvim_win_get_cursor(0)) }

  vim.cmd("buffer main.ssc")
  vim.fn.search("shift", "cw")
  vim.lsp.buf.rename("nudge")
  wait_for("the rename", function() return vim.fn.search("nudge", "nw") > 0 end)
  vim.cmd("wall")
  return seen
end

local succeeded, result = pcall(edit)
io.stdout:write(vim.fn.json_encode(result))
vim.cmd(succeeded and "qall" or "cquit")
