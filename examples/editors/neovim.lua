-- Add to init.lua (Neovim 0.11 or later).
vim.lsp.config('dgx_lint', {
  cmd = { 'dgx-lint', 'lsp' },
  filetypes = { 'json', 'javascript', 'javascriptreact', 'typescript', 'typescriptreact', 'python', 'java', 'cs', 'go', 'robot' },
  root_markers = { 'dgx-lint.json', '.git' },
})
vim.lsp.enable('dgx_lint')
