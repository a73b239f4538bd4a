"""The workbench: a local web page on which every click is a setting in a folder of plain files."""
