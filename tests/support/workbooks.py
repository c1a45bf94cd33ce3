"""Workbooks from rows."""

import io

import openpyxl


def workbook(*sheets, hidden=None):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        sheet.sheet_state = "hidden" if rows is hidden else "visible"
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
