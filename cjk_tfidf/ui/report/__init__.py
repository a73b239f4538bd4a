"""One file to send on: the contents that both forms share, then a workbook or a page of them."""
