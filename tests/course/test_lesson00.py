def test_parameters_drive_the_bill(rerun):
    shown = rerun("00", cloth=2.5, price=3)
    assert shown.results == {"uzunluq, arşın": 2.5, "məbləğ, manat": 7.5}
    assert "Ödəyəcəyiniz məbləğ: 7.50 manat." in shown.text
