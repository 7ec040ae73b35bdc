-- Drives the language server from a headless Neovim, in a copy of examples/shop.
local function wait_for(rule, count)
  local function found()
    return #vim.tbl_filter(function(d) return d.code == rule end, vim.diagnostic.get(0)) == count
  end
  assert(vim.wait(30000, found), ('want %d of %s in %s'):format(count, rule, vim.inspect(vim.diagnostic.get(0))))
end

local function ask(method, text)
  vim.fn.search(text, 'w')
  local params = vim.lsp.util.make_position_params(0, 'utf-16')
  return vim.lsp.get_clients()[1]:request_sync(method, params, 30000, 0).result
end

vim.cmd('filetype on')
vim.cmd.edit('selectors/broken.json')
wait_for('selector-miss', 2)

assert(ask('textDocument/hover', 'remove_button').contents.value:find('wins, with 2 elements'))
assert(ask('textDocument/definition', 'remove_button')[1].uri:find('cart.html$'))
assert(#ask('textDocument/completion', 'checkout_from') > 0)

wait_for('unknown-scope', 1)
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find('checkout_form') end })
wait_for('unknown-scope', 0)

vim.cmd([[%s/"Pay"/"Pay now"/]])
wait_for('selector-miss', 1)

local page = vim.fn.readfile('snapshots/cart.html')
vim.fn.writefile(vim.tbl_map(function(line) return (line:gsub('collapsed', 'open')) end, page), 'snapshots/cart.html')
wait_for('selector-miss', 0)

vim.api.nvim_buf_set_lines(0, -2, -1, false, { ', "half' })
wait_for('syntax', 1)
