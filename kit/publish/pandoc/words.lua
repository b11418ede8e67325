-- The words that the publisher adds to a notebook, in the notebook's language. Other languages get English.
local KEYS = { 'fig', 'tbl', 'eq', 'sec', 'appendix', 'abstract', 'references', 'notes', 'contents', 'keywords' }
local LANGUAGES = {
  en = 'Figure, Table, Equation, Section, Appendix, Abstract, References, Notes, Contents, Keywords',
  de = 'Abbildung, Tabelle, Gleichung, Abschnitt, Anhang, Zusammenfassung, Literatur, Anmerkungen, Inhalt, Schlagwörter',
  es = 'Figura, Tabla, Ecuación, Sección, Apéndice, Resumen, Referencias, Notas, Índice, Palabras clave',
  fr = 'Figure, Tableau, Équation, Section, Annexe, Résumé, Références, Notes, Sommaire, Mots-clés',
  it = 'Figura, Tabella, Equazione, Sezione, Appendice, Sommario, Bibliografia, Note, Indice, Parole chiave',
  nl = 'Figuur, Tabel, Vergelijking, Paragraaf, Bijlage, Samenvatting, Literatuur, Noten, Inhoud, Trefwoorden',
  pt = 'Figura, Tabela, Equação, Seção, Apêndice, Resumo, Referências, Notas, Sumário, Palavras-chave',
  ru = 'Рисунок, Таблица, Уравнение, Раздел, Приложение, Аннотация, Литература, Примечания, Содержание, Ключевые слова',
}

return function(lang)
  local list = LANGUAGES[lang:lower():match('^%a*')] or LANGUAGES.en
  local words = {}
  local index = 1
  for word in list:gmatch(' ?([^,]+)') do
    words[KEYS[index]] = word
    index = index + 1
  end
  return words
end
