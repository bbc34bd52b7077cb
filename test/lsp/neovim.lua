-- Edits the open file as a user would, saves it, and prints the first diagnostic's code.
local function await(what, condition)
  assert(vim.wait(50000, condition, 20), 'waited in vain for ' .. what)
end

local function work()
  vim.api.nvim_buf_set_lines(0, -1, -1, false, { [[  - { id: root, title: "🙂", patterns: ["\bsudo"] }]] })
  await('a diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
  local first = vim.diagnostic.get(0)[1]

  local tick = vim.b.changedtick
  vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
  vim.lsp.buf.code_action({ apply = true })
  await('the fix', function() return vim.b.changedtick > tick end)

  vim.api.nvim_buf_set_lines(0, -1, -1, false, { 'allowl' })
  vim.o.completeopt = 'menuone'
  -- Neovim shows the server's offers a moment later, and only while it is still in insert mode.
  vim.api.nvim_create_autocmd('CompleteChanged', { once = true, callback = function()
    vim.api.nvim_input('<C-y>[]<Esc>:wq<CR>')
  end })
  io.stdout:write(first.code)
  vim.api.nvim_input('GA<C-x><C-o>')
end

vim.schedule(function()
  local ok, failure = pcall(work)
  if ok then return end
  io.stderr:write(failure)
  vim.cmd('cquit')
end)
vim.defer_fn(function() vim.cmd('cquit') end, 55000)
