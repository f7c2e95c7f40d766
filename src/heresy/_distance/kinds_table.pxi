# Written by tools/make_kinds.py from the Unicode Character Database. Do not edit.
# Each kind's name, example, family and code points. What is not listed is kind 0.
UNICODE_VERSION = '18.0.0'
cdef tuple TABLE = (
    ('private-use or unassigned character', '\ue000', 'unassigned',
     b''),
    ('undecodable character', '\ufffd', 'invalid',
     b'd800-dfff fffd'),
    ('control character', '\u2400', 'control',
     b'0-8 e-1f 7f-84 86-9f'),
    ('invisible character', '\u2b1a', 'invisible',
     b'ad 34f 600-605 61c 6dd 70f 890-891 8e2 115f-1160 180e 200b-200f 202a-202e 2060-2064 '
     b'2066-206f 3164 fe00-fe0d feff ffa0 fff9-fffb 110bd 110cd 13430-1343f 1bca0-1bca3 '
     b'1d173-1d17a e0001 e0020-e007f e0100-e01ef'),
    ('combining mark', '\u25cc', 'mark',
     b'300-34e 350-36f 483-489 591-5bd 5bf 5c1-5c2 5c4-5c5 5c7-5c9 610-61a 64b-65f 670 6d6-6dc '
     b'6df-6e4 6e7-6e8 6ea-6ed 711 730-74a 7a6-7b0 7eb-7f3 7fd 816-819 81b-823 825-827 829-82d '
     b'859-85b 897-89f 8ca-8e1 8e3-903 93a-93c 93e-94f 951-957 962-963 981-983 9bc 9be-9c4 '
     b'9c7-9c8 9cb-9cd 9d7 9e2-9e3 9fe a01-a03 a3c a3e-a42 a47-a48 a4b-a4d a51 a70-a71 a75 '
     b'a81-a83 abc abe-ac5 ac7-ac9 acb-acd ae2-ae3 afa-aff b01-b03 b3c b3e-b44 b47-b48 b4b-b4d '
     b'b53-b57 b62-b63 b82 bbe-bc2 bc6-bc8 bca-bcd bd7 c00-c04 c3c c3e-c44 c46-c48 c4a-c4d '
     b'c55-c56 c62-c63 c81-c83 cbc cbe-cc4 cc6-cc8 cca-ccd cd5-cd6 ce2-ce3 cf3 d00-d03 d3b-d3c '
     b'd3e-d44 d46-d48 d4a-d4d d57 d62-d63 d81-d83 dca dcf-dd4 dd6 dd8-ddf df2-df3 e31 e34-e3a '
     b'e47-e4e eb1 eb4-ebc ec8-ece f18-f19 f35 f37 f39 f3e-f3f f71-f84 f86-f87 f8d-f97 f99-fbc '
     b'fc6 102b-103e 1056-1059 105e-1060 1062-1064 1067-106d 1071-1074 1082-108d 108f 109a-109d'
     b' 1161-1175 11a8-11c2 135d-135f 1712-1715 1732-1734 1752-1753 1772-1773 17b4-17d3 17dd '
     b'180b-180d 180f 1885-1886 18a9 1920-192b 1930-193b 1a17-1a1b 1a55-1a5e 1a60-1a7c 1a7f '
     b'1ab0-1af0 1b00-1b04 1b34-1b44 1b6b-1b73 1b80-1b82 1ba1-1bad 1be6-1bf3 1c24-1c37 '
     b'1cd0-1cd2 1cd4-1ce8 1ced 1cf4 1cf7-1cf9 1dc0-1dff 20d0-20f0 2cef-2cf1 2d7f 2de0-2dff '
     b'302a-302f 3099-309a a66f-a672 a674-a67d a69e-a69f a6f0-a6f1 a802 a806 a80b a823-a827 '
     b'a82c a880-a881 a8b4-a8c5 a8e0-a8f1 a8ff a926-a92d a947-a953 a980-a983 a9b3-a9c0 a9e5 '
     b'aa29-aa36 aa43 aa4c-aa4d aa7b-aa7d aab0 aab2-aab4 aab7-aab8 aabe-aabf aac1 aaeb-aaef '
     b'aaf5-aaf6 abe3-abea abec-abed fb1e fe0e-fe0f fe20-fe2f 101fd 102e0 10376-1037a '
     b'10a01-10a03 10a05-10a06 10a0c-10a0f 10a38-10a3a 10a3f 10ae5-10ae6 10d24-10d27 '
     b'10d69-10d6d 10eab-10eac 10ecb-10ecf 10ef0-10eff 10f46-10f50 10f82-10f85 11000-11002 '
     b'11038-11046 11070 11073-11074 1107f-11082 110b0-110ba 110c2 11100-11102 11127-11134 '
     b'11145-11146 11173 11180-11182 111b3-111c0 111c9-111cc 111ce-111cf 1122c-11237 1123e '
     b'11241 112df-112ea 11300-11303 1133b-1133c 1133e-11344 11347-11348 1134b-1134d 11357 '
     b'11362-11363 11366-1136c 11370-11374 113b8-113c0 113c2 113c5 113c7-113ca 113cc-113d0 '
     b'113d2 113e1-113e2 11435-11446 1145e 114b0-114c3 115af-115b5 115b8-115c0 115dc-115dd '
     b'11630-11640 116ab-116b7 1171d-1172b 1182c-1183a 11930-11935 11937-11938 1193b-1193e '
     b'11940 11942-11943 119d1-119d7 119da-119e0 119e4 11a01-11a0a 11a33-11a39 11a3b-11a3e '
     b'11a47 11a51-11a5b 11a8a-11a99 11b60-11b67 11c2f-11c36 11c38-11c3f 11c92-11ca7 '
     b'11ca9-11cb6 11d31-11d36 11d3a 11d3c-11d3d 11d3f-11d45 11d47 11d8a-11d8e 11d90-11d91 '
     b'11d93-11d97 11df0 11ef3-11ef6 11f00-11f01 11f03 11f34-11f3a 11f3e-11f42 11f5a 13440 '
     b'13447-13455 1611e-1612f 16af0-16af4 16b30-16b36 16d67-16d68 16f4f 16f51-16f87 '
     b'16f8f-16f92 16fe4 16ff0-16ff1 1bc9d-1bc9e 1cf00-1cf2d 1cf30-1cf46 1d127-1d128 '
     b'1d165-1d169 1d16d-1d172 1d17b-1d182 1d185-1d18b 1d1aa-1d1ad 1d242-1d244 1d250-1d252 '
     b'1d25b-1d25c 1d25f 1d280-1d281 1da00-1da36 1da3b-1da6c 1da75 1da84 1da9b-1da9f '
     b'1daa1-1daaf 1e000-1e006 1e008-1e018 1e01b-1e021 1e023-1e024 1e026-1e02a 1e08f '
     b'1e130-1e136 1e2ae 1e2ec-1e2ef 1e4ec-1e4ef 1e5ee-1e5ef 1e6e3 1e6e6 1e6ee-1e6ef 1e6f5 '
     b'1e8d0-1e8d6 1e944-1e94a'),
    ('space', ' ', 'space',
     b'20'),
    ('tab', '\u21e5', 'space',
     b'9'),
    ('line break', '\u21b5', 'line break',
     b'a-d 85 2028-2029'),
    ('non-ASCII space', '\u237d', 'space',
     b'a0 1680 2000-200a 202f 205f 3000'),
    ('non-ASCII punctuation mark', '\u2026', 'punctuation',
     b'a1 a7 ab b6-b7 bb bf 387 55a-55f 589-58a 5be 5c0 5c3 5c6 5f3-5f4 609-60a 60c-60d 61b '
     b'61d-61f 66a-66d 6d4 700-70d 7f7-7f9 830-83e 85e 964-965 970 9fd a76 af0 c77 c84 df4 e4f '
     b'e5a-e5b f04-f12 f14 f3a-f3d f85 fd0-fd4 fd9-fda 104a-104f 10fb 1360-1368 1400 166e '
     b'169b-169c 16eb-16ed 1735-1736 17d4-17d6 17d8-17da 1800-180a 1944-1945 1a1e-1a1f '
     b'1aa0-1aa6 1aa8-1aad 1b4e-1b4f 1b5a-1b60 1b7d-1b7f 1bfc-1bff 1c3b-1c3f 1c7e-1c7f '
     b'1cc0-1cc7 1cd3 2010-2027 2030-2043 2045-2051 2053-205e 207d-207e 208d-208e 2308-230b '
     b'2329-232a 2768-2775 27c5-27c6 27e6-27ef 2983-2998 29d8-29db 29fc-29fd 2cf9-2cfc '
     b'2cfe-2cff 2d70 2e00-2e2e 2e30-2e4f 2e52-2e5d 2e60-2e63 3001-3003 3008-3011 3014-301f '
     b'3030 303d 30a0 30fb a4fe-a4ff a60d-a60f a673 a67e a6f2-a6f7 a874-a877 a8ce-a8cf '
     b'a8f8-a8fa a8fc a92e-a92f a95f a9c1-a9cd a9de-a9df aa5c-aa5f aade-aadf aaf0-aaf1 abeb '
     b'fd3e-fd3f fe10-fe19 fe30-fe52 fe54-fe61 fe63 fe68 fe6a-fe6b ff01-ff03 ff05-ff0a '
     b'ff0c-ff0f ff1a-ff1b ff1f-ff20 ff3b-ff3d ff3f ff5b ff5d ff5f-ff65 10100-10102 1039f 103d0'
     b' 1056f 10857 1091f 1093f 10a50-10a58 10a7f 10af0-10af6 10b39-10b3f 10b99-10b9c 10d6e '
     b'10ead 10ed0 10f55-10f59 10f86-10f89 11047-1104d 110bb-110bc 110be-110c1 11140-11143 '
     b'11174-11175 111c5-111c8 111cd 111db 111dd-111df 11238-1123d 112a9 113d4-113d5 '
     b'113d7-113d8 1144b-1144f 1145a-1145b 1145d 114c6 115c1-115d7 11641-11643 11660-1166c '
     b'116b9 1173c-1173e 1183b 11944-11946 119e2 11a3f-11a46 11a9a-11a9c 11a9e-11aa2 '
     b'11b00-11b09 11be1 11c41-11c45 11c70-11c71 11ef7-11ef8 11f43-11f4f 11fff 12470-12474 '
     b'12ff1-12ff2 16a6e-16a6f 16af5 16b37-16b3b 16b44 16d6d-16d6f 16e97-16e9a 16fe2 1bc9f '
     b'1da87-1da8b 1e5ff 1e95e-1e95f'),
    ('symbol', '\xa9', 'symbol',
     b'a2-a6 a8-a9 ac ae-b4 b8-b9 bc-be d7 f7 2c2-2c5 2d2-2df 2e5-2eb 2ed 2ef-2ff 375 384-385 '
     b'3f6 482 58d-58f 606-608 60b 60e-60f 6de 6e9 6fd-6fe 7f6 7fe-7ff 888 9f2-9fb af1 b70 '
     b'b72-b77 bf0-bfa c78-c7f d4f d58-d5e d70-d79 e3f f01-f03 f13 f15-f17 f1a-f1f f2a-f34 f36 '
     b'f38 fbe-fc5 fc7-fcc fce-fcf fd5-fd8 109e-109f 1369-137c 1390-1399 166d 17db 17f0-17f9 '
     b'1940 19da 19de-19ff 1b61-1b6a 1b74-1b7c 1fbd 1fbf-1fc1 1fcd-1fcf 1fdd-1fdf 1fed-1fee '
     b'1ffd-1ffe 2044 2052 2070 2074-207c 2080-208c 20a0-20c4 2100-2101 2103-2106 2108-2109 '
     b'2114 2116-2118 211e-2123 2125 2127 2129 212e 213a-213b 2140-2144 214a-214d 214f-2182 '
     b'2185-218b 2190-2307 230c-2328 232b-2429 2440-244a 2460-2767 2776-27c4 27c7-27e5 '
     b'27f0-2982 2999-29d7 29dc-29fb 29fe-2b73 2b76-2bff 2ce5-2cea 2cfd 2e50-2e51 2e80-2e99 '
     b'2e9b-2ef3 2f00-2fd5 2ff0-2fff 3004 3012-3013 3020 3036-3037 303e-303f 309b-309c '
     b'3190-319f 31c0-31e5 31ef 3200-321e 3220-33ff 4dc0-4dff a490-a4c6 a700-a716 a720-a721 '
     b'a789-a78a a828-a82b a830-a839 aa77-aa79 ab5b ab6a-ab6b fb29 fbb2-fbd2 fd40-fd4f '
     b'fd90-fd91 fdc8-fdcf fdfc-fdff fe62 fe64-fe66 fe69 ff04 ff0b ff1c-ff1e ff3e ff40 ff5c '
     b'ff5e ffe0-ffe6 ffe8-ffee fffc 10107-10133 10137-1013f 10175-1018e 10190-1019c 101a0 '
     b'101d0-101fc 102e1-102fb 10320-10323 10858-1085f 10877-1087f 108a7-108af 108fb-108ff '
     b'10916-1091b 109bc-109bd 109c0-109cf 109d2-109ff 10a40-10a48 10a7d-10a7e 10a9d-10a9f '
     b'10ac8 10aeb-10aef 10b58-10b5f 10b78-10b7f 10ba9-10baf 10cfa-10cff 10d8e-10d8f '
     b'10e60-10e7e 10ec9-10eca 10ed1-10ed8 10f1d-10f26 10f51-10f54 10fc5-10fcb 11052-11065 '
     b'111e1-111f4 1173a-1173b 1173f 118ea-118f2 11c5a-11c6c 11fc0-11ff1 16b3c-16b3f 16b45 '
     b'16b5b-16b61 16e80-16e96 1bc9c 1cc00-1ccef 1ccfa-1ccfc 1cd00-1ceb3 1ceba-1ced0 '
     b'1ced2-1ced4 1cedd-1cefd 1cf50-1cfc3 1d000-1d0f5 1d100-1d126 1d129-1d164 1d16a-1d16c '
     b'1d183-1d184 1d18c-1d1a9 1d1ae-1d241 1d245 1d253-1d25a 1d25d-1d25e 1d260-1d27f '
     b'1d2c0-1d2d3 1d2e0-1d2f3 1d300-1d356 1d360-1d378 1d6c1 1d6db 1d6fb 1d715 1d735 1d74f '
     b'1d76f 1d789 1d7a9 1d7c3 1d800-1d9ff 1da37-1da3a 1da6d-1da74 1da76-1da83 1da85-1da86 '
     b'1db00-1db1c 1e14f 1e2ff 1e8c7-1e8cf 1ec71-1ecb4 1ed01-1ed3d 1eef0-1eef1 1f000-1f02b '
     b'1f030-1f093 1f0a0-1f0ae 1f0b1-1f0bf 1f0c1-1f0cf 1f0d1-1f0f5 1f100-1f1ae 1f1e6-1f202 '
     b'1f210-1f23b 1f240-1f248 1f250-1f251 1f260-1f265 1f300-1f6d9 1f6dc-1f6ec 1f6f0-1f6fc '
     b'1f700-1f7db 1f7e0-1f7eb 1f7f0-1f80b 1f810-1f847 1f850-1f859 1f860-1f887 1f890-1f8ad '
     b'1f8b0-1f8bb 1f8c0-1f8c1 1f8d0-1f8d8 1f900-1fa57 1fa60-1fa6d 1fa70-1fa7c 1fa80-1fac6 '
     b'1fac8 1facc-1fadd 1fadf-1faeb 1faef-1fafa 1fb00-1fb92 1fb94-1fbef 1fbfa'),
    ('exclamation mark', '!', '!',
     b'21'),
    ('quotation mark', '"', '"',
     b'22'),
    ('number sign', '#', '#',
     b'23'),
    ('dollar sign', '$', '$',
     b'24'),
    ('percent sign', '%', '%',
     b'25'),
    ('ampersand', '&', '&',
     b'26'),
    ('apostrophe', "'", "'",
     b'27'),
    ('left parenthesis', '(', '(',
     b'28'),
    ('right parenthesis', ')', ')',
     b'29'),
    ('asterisk', '*', '*',
     b'2a'),
    ('plus sign', '+', '+',
     b'2b'),
    ('comma', ',', ',',
     b'2c'),
    ('hyphen', '-', '-',
     b'2d'),
    ('dot', '.', '.',
     b'2e'),
    ('slash', '/', '/',
     b'2f'),
    ('colon', ':', ':',
     b'3a'),
    ('semicolon', ';', ';',
     b'3b 37e'),
    ('less-than sign', '<', '<',
     b'3c'),
    ('equals sign', '=', '=',
     b'3d'),
    ('greater-than sign', '>', '>',
     b'3e'),
    ('question mark', '?', '?',
     b'3f'),
    ('at sign', '@', '@',
     b'40'),
    ('left square bracket', '[', '[',
     b'5b'),
    ('backslash', '\\', '\\',
     b'5c'),
    ('right square bracket', ']', ']',
     b'5d'),
    ('caret', '^', '^',
     b'5e'),
    ('underscore', '_', '_',
     b'5f'),
    ('backtick', '`', '`',
     b'60 1fef'),
    ('left curly bracket', '{', '{',
     b'7b'),
    ('vertical line', '|', '|',
     b'7c'),
    ('right curly bracket', '}', '}',
     b'7d'),
    ('tilde', '~', '~',
     b'7e'),
    ('digit', '0', 'digit',
     b'30-39'),
    ('non-ASCII digit', '\uff10', 'digit',
     b'660-669 6f0-6f9 7c0-7c9 966-96f 9e6-9ef a66-a6f ae6-aef b66-b6f be6-bef c66-c6f ce6-cef '
     b'd66-d6f de6-def e50-e59 ed0-ed9 f20-f29 1040-1049 1090-1099 17e0-17e9 1810-1819 '
     b'1946-194f 19d0-19d9 1a80-1a89 1a90-1a99 1b50-1b59 1bb0-1bb9 1c40-1c49 1c50-1c59 '
     b'a620-a629 a8d0-a8d9 a900-a909 a9d0-a9d9 a9f0-a9f9 aa50-aa59 abf0-abf9 ff10-ff19 '
     b'104a0-104a9 10d30-10d39 10d40-10d49 11066-1106f 110f0-110f9 11136-1113f 111d0-111d9 '
     b'112f0-112f9 11450-11459 114d0-114d9 11650-11659 116c0-116c9 116d0-116e3 11730-11739 '
     b'118e0-118e9 11950-11959 11bf0-11bf9 11c50-11c59 11d50-11d59 11da0-11da9 11de0-11de9 '
     b'11f50-11f59 16130-16139 16a60-16a69 16ac0-16ac9 16b50-16b59 16d70-16d79 1ccf0-1ccf9 '
     b'1d7ce-1d7ff 1e140-1e149 1e2f0-1e2f9 1e4f0-1e4f9 1e5f1-1e5fa 1e950-1e959 1fbf0-1fbf9'),
    ('capital letter', 'A', 'Latin',
     b'41-5a 212a'),
    ('lower-case letter', 'a', 'Latin',
     b'61-7a'),
    ('accented capital letter', '\xc9', 'Latin',
     b'c0-d6 d8-de 100 102 104 106 108 10a 10c 10e 110 112 114 116 118 11a 11c 11e 120 122 124 '
     b'126 128 12a 12c 12e 130 134 136 139 13b 13d 13f 141 143 145 147 14a 14c 14e 150 152 154 '
     b'156 158 15a 15c 15e 160 162 164 166 168 16a 16c 16e 170 172 174 176 178-179 17b 17d '
     b'181-182 184 186-187 189-18b 18e-191 193-194 196-198 19c-19d 19f-1a0 1a2 1a4 1a6-1a7 1a9 '
     b'1ac 1ae-1af 1b1-1b3 1b5 1b7-1b8 1bc 1c4-1c5 1cd 1cf 1d1 1d3 1d5 1d7 1d9 1db 1de 1e0 1e2 '
     b'1e4 1e6 1e8 1ea 1ec 1ee 1f4 1f6-1f8 1fa 1fc 1fe 200 202 204 206 208 20a 20c 20e 210 212 '
     b'214 216 218 21a 21c 21e 220 222 224 226 228 22a 22c 22e 230 232 23a-23b 23d-23e 241 '
     b'243-246 248 24a 24c 24e 1e00 1e02 1e04 1e06 1e08 1e0a 1e0c 1e0e 1e10 1e12 1e14 1e16 1e18'
     b' 1e1a 1e1c 1e1e 1e20 1e22 1e24 1e26 1e28 1e2a 1e2c 1e2e 1e30 1e32 1e34 1e36 1e38 1e3a '
     b'1e3c 1e3e 1e40 1e42 1e44 1e46 1e48 1e4a 1e4c 1e4e 1e50 1e52 1e54 1e56 1e58 1e5a 1e5c '
     b'1e5e 1e60 1e62 1e64 1e66 1e68 1e6a 1e6c 1e6e 1e70 1e72 1e74 1e76 1e78 1e7a 1e7c 1e7e '
     b'1e80 1e82 1e84 1e86 1e88 1e8a 1e8c 1e8e 1e90 1e92 1e94 1e9e 1ea0 1ea2 1ea4 1ea6 1ea8 '
     b'1eaa 1eac 1eae 1eb0 1eb2 1eb4 1eb6 1eb8 1eba 1ebc 1ebe 1ec0 1ec2 1ec4 1ec6 1ec8 1eca '
     b'1ecc 1ece 1ed0 1ed2 1ed4 1ed6 1ed8 1eda 1edc 1ede 1ee0 1ee2 1ee4 1ee6 1ee8 1eea 1eec '
     b'1eee 1ef0 1ef2 1ef4 1ef6 1ef8 1efa 1efc 1efe 212b 2132 2183 2c60 2c62-2c64 2c67 2c69 '
     b'2c6b 2c6d-2c70 2c72 2c75 2c7e-2c7f a722 a724 a726 a728 a72a a72c a72e a732 a734 a736 '
     b'a738 a73a a73c a73e a740 a742 a744 a746 a748 a74a a74c a74e a750 a752 a754 a756 a758 '
     b'a75a a75c a75e a760 a762 a764 a766 a768 a76a a76c a76e a779 a77b a77d-a77e a780 a782 '
     b'a784 a786 a78b a78d a790 a792 a796 a798 a79a a79c a79e a7a0 a7a2 a7a4 a7a6 a7a8 '
     b'a7aa-a7ae a7b0-a7b4 a7b6 a7b8 a7ba a7bc a7be a7c0 a7c2 a7c4-a7c7 a7c9 a7cb-a7cc a7ce '
     b'a7d0 a7d2 a7d4 a7d6 a7d8 a7da a7dc-a7dd a7e2 a7f5 ab6c-ab6d 1df40 1df48 1df4a 1df4d '
     b'1df51 1df68 1df6a 1df6c 1df6e 1df72 1df74 1df76 1df78 1df7a 1df7c 1df7e'),
    ('accented lower-case letter', '\xe9', 'Latin',
     b'df-f6 f8-ff 101 103 105 107 109 10b 10d 10f 111 113 115 117 119 11b 11d 11f 121 123 125 '
     b'127 129 12b 12d 12f 131 135 137-138 13a 13c 13e 140 142 144 146 148-149 14b 14d 14f 151 '
     b'153 155 157 159 15b 15d 15f 161 163 165 167 169 16b 16d 16f 171 173 175 177 17a 17c 17e '
     b'180 183 185 188 18c-18d 192 195 199-19b 19e 1a1 1a3 1a5 1a8 1aa-1ab 1ad 1b0 1b4 1b6 '
     b'1b9-1bb 1bd-1c3 1c6 1ce 1d0 1d2 1d4 1d6 1d8 1da 1dc-1dd 1df 1e1 1e3 1e5 1e7 1e9 1eb 1ed '
     b'1ef-1f0 1f5 1f9 1fb 1fd 1ff 201 203 205 207 209 20b 20d 20f 211 213 215 217 219 21b 21d '
     b'21f 221 223 225 227 229 22b 22d 22f 231 233-239 23c 23f-240 242 247 249 24b 24d 24f-2af '
     b'2b1 2b4-2b6 2e0 2e4 1d00-1d25 1d2d 1d2f 1d32 1d3b 1d3d 1d44-1d46 1d4a-1d4c 1d4e 1d51 '
     b'1d53-1d55 1d59-1d5a 1d5c 1d6b-1d77 1d79-1d9b 1d9d-1d9f 1da1-1dba 1dbc-1dbe 1e01 1e03 '
     b'1e05 1e07 1e09 1e0b 1e0d 1e0f 1e11 1e13 1e15 1e17 1e19 1e1b 1e1d 1e1f 1e21 1e23 1e25 '
     b'1e27 1e29 1e2b 1e2d 1e2f 1e31 1e33 1e35 1e37 1e39 1e3b 1e3d 1e3f 1e41 1e43 1e45 1e47 '
     b'1e49 1e4b 1e4d 1e4f 1e51 1e53 1e55 1e57 1e59 1e5b 1e5d 1e5f 1e61 1e63 1e65 1e67 1e69 '
     b'1e6b 1e6d 1e6f 1e71 1e73 1e75 1e77 1e79 1e7b 1e7d 1e7f 1e81 1e83 1e85 1e87 1e89 1e8b '
     b'1e8d 1e8f 1e91 1e93 1e95-1e9a 1e9c-1e9d 1e9f 1ea1 1ea3 1ea5 1ea7 1ea9 1eab 1ead 1eaf '
     b'1eb1 1eb3 1eb5 1eb7 1eb9 1ebb 1ebd 1ebf 1ec1 1ec3 1ec5 1ec7 1ec9 1ecb 1ecd 1ecf 1ed1 '
     b'1ed3 1ed5 1ed7 1ed9 1edb 1edd 1edf 1ee1 1ee3 1ee5 1ee7 1ee9 1eeb 1eed 1eef 1ef1 1ef3 '
     b'1ef5 1ef7 1ef9 1efb 1efd 1eff 2094 214e 2184 2c61 2c65-2c66 2c68 2c6a 2c6c 2c71 '
     b'2c73-2c74 2c76-2c7b a723 a725 a727 a729 a72b a72d a72f-a731 a733 a735 a737 a739 a73b '
     b'a73d a73f a741 a743 a745 a747 a749 a74b a74d a74f a751 a753 a755 a757 a759 a75b a75d '
     b'a75f a761 a763 a765 a767 a769 a76b a76d a76f-a778 a77a a77c a77f a781 a783 a785 a787 '
     b'a78c a78e-a78f a791 a793-a795 a797 a799 a79b a79d a79f a7a1 a7a3 a7a5 a7a7 a7a9 a7af '
     b'a7b5 a7b7 a7b9 a7bb a7bd a7bf a7c1 a7c3 a7c8 a7ca a7cd a7cf a7d1 a7d3 a7d5 a7d7 a7d9 '
     b'a7db a7f6-a7ff ab30-ab5a ab5c-ab64 ab66-ab69 10780-10785 10787-107a4 107a6-107b0 '
     b'107b2-107bf 1df00-1df3f 1df41-1df47 1df49 1df4b-1df4c 1df4e-1df50 1df52-1df67 1df69 '
     b'1df6b 1df6d 1df6f-1df71 1df73 1df75 1df77 1df79 1df7b 1df7d 1df7f-1df81 1df90-1df96 '
     b'1dfcd-1dff2 1dff5-1dfff'),
    ('styled or modifier letter', '\xaa', 'other letter',
     b'aa b5 ba 132-133 17f 1c7-1cc 1f1-1f3 2b0 2b2-2b3 2b7-2c1 2c6-2d1 2e1-2e3 2ec 2ee 374 640'
     b' 1ce9-1cec 1cee-1cf3 1cf5-1cf6 1cfa 1d2c 1d2e 1d30-1d31 1d33-1d3a 1d3c 1d3e-1d43 '
     b'1d47-1d49 1d4d 1d4f-1d50 1d52 1d56-1d58 1d5b 1d62-1d65 1d9c 1da0 1dbb 1e9b 2071 207f '
     b'208f-2093 2095-209f 2102 2107 210a-2113 2115 2119-211d 2124 2128 212c-212d 212f-2131 '
     b'2133-2139 213c-213f 2145-2149 2c7c-2c7d 2e2f 3006 303c a717-a71f a788 a7f1-a7f4 a9cf '
     b'fb00-fb06 ff21-ff3a ff41-ff5a 107a5 1d400-1d454 1d456-1d49c 1d49e-1d49f 1d4a2 '
     b'1d4a5-1d4a6 1d4a9-1d4ac 1d4ae-1d4b9 1d4bb 1d4bd-1d4c3 1d4c5-1d505 1d507-1d50a '
     b'1d50d-1d514 1d516-1d51c 1d51e-1d539 1d53b-1d53e 1d540-1d544 1d546 1d54a-1d550 '
     b'1d552-1d6a6 1d6a8-1d6c0 1d6c2-1d6da 1d6dc-1d6fa 1d6fc-1d714 1d716-1d734 1d736-1d74e '
     b'1d750-1d76e 1d770-1d788 1d78a-1d7a8 1d7aa-1d7c2 1d7c4-1d7cb'),
    ('Greek capital letter', '\u03a9', 'Greek',
     b'370 372 376 37f 386 388-38a 38c 38e-38f 391-3a1 3a3-3ab 3cf 3d2-3d4 3d8 3da 3dc 3de 3e0 '
     b'3f4 3f7 3f9-3fa 3fd-3ff 1f08-1f0f 1f18-1f1d 1f28-1f2f 1f38-1f3f 1f48-1f4d 1f59 1f5b 1f5d'
     b' 1f5f 1f68-1f6f 1f88-1f8f 1f98-1f9f 1fa8-1faf 1fb8-1fbc 1fc8-1fcc 1fd8-1fdb 1fe8-1fec '
     b'1ff8-1ffc 2126'),
    ('Greek lower-case letter', '\u03c9', 'Greek',
     b'371 373 377 37a-37d 390 3ac-3ce 3d0-3d1 3d5-3d7 3d9 3db 3dd 3df 3e1 3f0-3f3 3f5 3f8 '
     b'3fb-3fc 1d26-1d2a 1d5d-1d61 1d66-1d6a 1dbf 1f00-1f07 1f10-1f15 1f20-1f27 1f30-1f37 '
     b'1f40-1f45 1f50-1f57 1f60-1f67 1f70-1f7d 1f80-1f87 1f90-1f97 1fa0-1fa7 1fb0-1fb4 '
     b'1fb6-1fb7 1fbe 1fc2-1fc4 1fc6-1fc7 1fd0-1fd3 1fd6-1fd7 1fe0-1fe7 1ff2-1ff4 1ff6-1ff7 '
     b'ab65 10140-10174 1dff3-1dff4'),
    ('Coptic capital letter', '\u03e2', 'Coptic',
     b'3e2 3e4 3e6 3e8 3ea 3ec 3ee 2c80 2c82 2c84 2c86 2c88 2c8a 2c8c 2c8e 2c90 2c92 2c94 2c96 '
     b'2c98 2c9a 2c9c 2c9e 2ca0 2ca2 2ca4 2ca6 2ca8 2caa 2cac 2cae 2cb0 2cb2 2cb4 2cb6 2cb8 '
     b'2cba 2cbc 2cbe 2cc0 2cc2 2cc4 2cc6 2cc8 2cca 2ccc 2cce 2cd0 2cd2 2cd4 2cd6 2cd8 2cda '
     b'2cdc 2cde 2ce0 2ce2 2ceb 2ced 2cf2'),
    ('Coptic lower-case letter', '\u03e3', 'Coptic',
     b'3e3 3e5 3e7 3e9 3eb 3ed 3ef 2c81 2c83 2c85 2c87 2c89 2c8b 2c8d 2c8f 2c91 2c93 2c95 2c97 '
     b'2c99 2c9b 2c9d 2c9f 2ca1 2ca3 2ca5 2ca7 2ca9 2cab 2cad 2caf 2cb1 2cb3 2cb5 2cb7 2cb9 '
     b'2cbb 2cbd 2cbf 2cc1 2cc3 2cc5 2cc7 2cc9 2ccb 2ccd 2ccf 2cd1 2cd3 2cd5 2cd7 2cd9 2cdb '
     b'2cdd 2cdf 2ce1 2ce3-2ce4 2cec 2cee 2cf3'),
    ('Cyrillic capital letter', '\u042f', 'Cyrillic',
     b'400-42f 460 462 464 466 468 46a 46c 46e 470 472 474 476 478 47a 47c 47e 480 48a 48c 48e '
     b'490 492 494 496 498 49a 49c 49e 4a0 4a2 4a4 4a6 4a8 4aa 4ac 4ae 4b0 4b2 4b4 4b6 4b8 4ba '
     b'4bc 4be 4c0-4c1 4c3 4c5 4c7 4c9 4cb 4cd 4d0 4d2 4d4 4d6 4d8 4da 4dc 4de 4e0 4e2 4e4 4e6 '
     b'4e8 4ea 4ec 4ee 4f0 4f2 4f4 4f6 4f8 4fa 4fc 4fe 500 502 504 506 508 50a 50c 50e 510 512 '
     b'514 516 518 51a 51c 51e 520 522 524 526 528 52a 52c 52e 1c89 a640 a642 a644 a646 a648 '
     b'a64a a64c a64e a650 a652 a654 a656 a658 a65a a65c a65e a660 a662 a664 a666 a668 a66a '
     b'a66c a680 a682 a684 a686 a688 a68a a68c a68e a690 a692 a694 a696 a698 a69a'),
    ('Cyrillic lower-case letter', '\u044f', 'Cyrillic',
     b'430-45f 461 463 465 467 469 46b 46d 46f 471 473 475 477 479 47b 47d 47f 481 48b 48d 48f '
     b'491 493 495 497 499 49b 49d 49f 4a1 4a3 4a5 4a7 4a9 4ab 4ad 4af 4b1 4b3 4b5 4b7 4b9 4bb '
     b'4bd 4bf 4c2 4c4 4c6 4c8 4ca 4cc 4ce-4cf 4d1 4d3 4d5 4d7 4d9 4db 4dd 4df 4e1 4e3 4e5 4e7 '
     b'4e9 4eb 4ed 4ef 4f1 4f3 4f5 4f7 4f9 4fb 4fd 4ff 501 503 505 507 509 50b 50d 50f 511 513 '
     b'515 517 519 51b 51d 51f 521 523 525 527 529 52b 52d 52f 1c80-1c88 1c8a 1d2b 1d78 a641 '
     b'a643 a645 a647 a649 a64b a64d a64f a651 a653 a655 a657 a659 a65b a65d a65f a661 a663 '
     b'a665 a667 a669 a66b a66d-a66e a67f a681 a683 a685 a687 a689 a68b a68d a68f a691 a693 '
     b'a695 a697 a699 a69b-a69d 1e030-1e06d'),
    ('Armenian capital letter', '\u0531', 'Armenian',
     b'531-556'),
    ('Armenian lower-case letter', '\u0561', 'Armenian',
     b'558-559 560-588 58b-58c fb13-fb17'),
    ('Hebrew letter', '\u05d0', 'Hebrew',
     b'5d0-5ea 5ef-5f2 fb1d fb1f-fb28 fb2a-fb36 fb38-fb3c fb3e fb40-fb41 fb43-fb44 fb46-fb4f'),
    ('Arabic letter', '\u0627', 'Arabic',
     b'620-63f 641-64a 66e-66f 671-6d3 6d5 6e5-6e6 6ee-6ef 6fa-6fc 6ff 750-77f 870-887 889-88f '
     b'8a0-8c9 fb50-fbb1 fbd3-fd3d fd50-fd8f fd92-fdc7 fdf0-fdfb fe70-fe74 fe76-fefc '
     b'10ec2-10ec7 10ed9-10eee 1ee00-1ee03 1ee05-1ee1f 1ee21-1ee22 1ee24 1ee27 1ee29-1ee32 '
     b'1ee34-1ee37 1ee39 1ee3b 1ee42 1ee47 1ee49 1ee4b 1ee4d-1ee4f 1ee51-1ee52 1ee54 1ee57 '
     b'1ee59 1ee5b 1ee5d 1ee5f 1ee61-1ee62 1ee64 1ee67-1ee6a 1ee6c-1ee72 1ee74-1ee77 '
     b'1ee79-1ee7c 1ee7e 1ee80-1ee89 1ee8b-1ee9b 1eea1-1eea3 1eea5-1eea9 1eeab-1eebb'),
    ('Syriac letter', '\u0710', 'Syriac',
     b'710 712-72f 74d-74f 860-86a'),
    ('Thaana letter', '\u0780', 'Thaana',
     b'780-7a5 7b1'),
    ('Nko letter', '\u07ca', 'Nko',
     b'7ca-7ea 7f4-7f5 7fa'),
    ('Samaritan letter', '\u0800', 'Samaritan',
     b'800-815 81a 824 828'),
    ('Mandaic letter', '\u0840', 'Mandaic',
     b'840-858'),
    ('Devanagari letter', '\u0915', 'Devanagari',
     b'904-939 93d 950 958-961 971-97f a8f2-a8f7 a8fb a8fd-a8fe 11b0a'),
    ('Bengali letter', '\u0980', 'Bengali',
     b'980 985-98c 98f-990 993-9a8 9aa-9b0 9b2 9b6-9b9 9bd 9ce 9dc-9dd 9df-9e1 9f0-9f1 9fc '
     b'11df1'),
    ('Gurmukhi letter', '\u0a05', 'Gurmukhi',
     b'a05-a0a a0f-a10 a13-a28 a2a-a30 a32-a33 a35-a36 a38-a39 a59-a5c a5e a72-a74'),
    ('Gujarati letter', '\u0a85', 'Gujarati',
     b'a85-a8d a8f-a91 a93-aa8 aaa-ab0 ab2-ab3 ab5-ab9 abd ad0 ae0-ae1 af9'),
    ('Oriya letter', '\u0b05', 'Oriya',
     b'b05-b0c b0f-b10 b13-b28 b2a-b30 b32-b33 b35-b39 b3d b5c-b5d b5f-b61 b71'),
    ('Tamil letter', '\u0b83', 'Tamil',
     b'b83 b85-b8a b8e-b90 b92-b95 b99-b9a b9c b9e-b9f ba3-ba4 ba8-baa bae-bb9 bd0'),
    ('Telugu letter', '\u0c05', 'Telugu',
     b'c05-c0c c0e-c10 c12-c28 c2a-c39 c3d c58-c5a c5c-c5d c60-c61'),
    ('Kannada letter', '\u0c80', 'Kannada',
     b'c80 c85-c8c c8e-c90 c92-ca8 caa-cb3 cb5-cb9 cbd cdc-cde ce0-ce1 cf1-cf2'),
    ('Malayalam letter', '\u0d04', 'Malayalam',
     b'd04-d0c d0e-d10 d12-d3a d3d d4e d54-d56 d5f-d61 d7a-d7f'),
    ('Sinhala letter', '\u0d85', 'Sinhala',
     b'd85-d96 d9a-db1 db3-dbb dbd dc0-dc6'),
    ('Thai letter', '\u0e01', 'Thai',
     b'e01-e30 e32-e33 e40-e46'),
    ('Lao letter', '\u0e81', 'Lao',
     b'e81-e82 e84 e86-e8a e8c-ea3 ea5 ea7-eb0 eb2-eb3 ebd ec0-ec4 ec6 edc-edf'),
    ('Tibetan letter', '\u0f00', 'Tibetan',
     b'f00 f40-f47 f49-f6c f88-f8c'),
    ('Myanmar letter', '\u1000', 'Myanmar',
     b'1000-102a 103f 1050-1055 105a-105d 1061 1065-1066 106e-1070 1075-1081 108e a9e0-a9e4 '
     b'a9e6-a9ef a9fa-a9fe aa60-aa76 aa7a aa7e-aa7f'),
    ('Georgian capital letter', '\u10a0', 'Georgian',
     b'10a0-10c5 10c7 10cd 1c90-1cba 1cbd-1cbf'),
    ('Georgian lower-case letter', '\u10d0', 'Georgian',
     b'10d0-10fa 10fc-10ff 2d00-2d25 2d27 2d2d'),
    ('Hangul letter', '\ud55c', 'Hangul',
     b'1100-115e 1176-11a7 11c3-11ff 3131-3163 3165-318e a960-a97c ac00-d7a3 d7b0-d7c6 '
     b'd7cb-d7fb ffa1-ffbe ffc2-ffc7 ffca-ffcf ffd2-ffd7 ffda-ffdc'),
    ('Ethiopic letter', '\u1200', 'Ethiopic',
     b'1200-1248 124a-124d 1250-1256 1258 125a-125d 1260-1288 128a-128d 1290-12b0 12b2-12b5 '
     b'12b8-12be 12c0 12c2-12c5 12c8-12d6 12d8-1310 1312-1315 1318-135a 1380-138f 2d80-2d96 '
     b'2da0-2da6 2da8-2dae 2db0-2db6 2db8-2dbe 2dc0-2dc6 2dc8-2dce 2dd0-2dd6 2dd8-2dde '
     b'ab01-ab06 ab09-ab0e ab11-ab16 ab20-ab26 ab28-ab2e 1e7e0-1e7e6 1e7e8-1e7eb 1e7ed-1e7ee '
     b'1e7f0-1e7fe'),
    ('Cherokee capital letter', '\u13a0', 'Cherokee',
     b'13a0-13f5'),
    ('Cherokee lower-case letter', '\u13f8', 'Cherokee',
     b'13f8-13fd ab70-abbf'),
    ('Canadian Aboriginal letter', '\u1401', 'Canadian Aboriginal',
     b'1401-166c 166f-167f 18b0-18f5 11ab0-11abf'),
    ('Ogham letter', '\u1681', 'Ogham',
     b'1681-169a'),
    ('Runic letter', '\u16a0', 'Runic',
     b'16a0-16ea 16ee-16f8'),
    ('Tagalog letter', '\u1700', 'Tagalog',
     b'1700-1711 171f'),
    ('Hanunoo letter', '\u1720', 'Hanunoo',
     b'1720-1731'),
    ('Buhid letter', '\u1740', 'Buhid',
     b'1740-1751'),
    ('Tagbanwa letter', '\u1760', 'Tagbanwa',
     b'1760-176c 176e-1770'),
    ('Khmer letter', '\u1780', 'Khmer',
     b'1780-17b3 17d7 17dc'),
    ('Mongolian letter', '\u1820', 'Mongolian',
     b'1820-1878 1880-1884 1887-18a8 18aa'),
    ('Limbu letter', '\u1900', 'Limbu',
     b'1900-191e'),
    ('Tai Le letter', '\u1950', 'Tai Le',
     b'1950-196d 1970-1974'),
    ('New Tai Lue letter', '\u1980', 'New Tai Lue',
     b'1980-19ab 19b0-19c9'),
    ('Buginese letter', '\u1a00', 'Buginese',
     b'1a00-1a16'),
    ('Tai Tham letter', '\u1a20', 'Tai Tham',
     b'1a20-1a54 1aa7'),
    ('Balinese letter', '\u1b05', 'Balinese',
     b'1b05-1b33 1b45-1b4c'),
    ('Sundanese letter', '\u1b83', 'Sundanese',
     b'1b83-1ba0 1bae-1baf 1bba-1bbf'),
    ('Batak letter', '\u1bc0', 'Batak',
     b'1bc0-1be5'),
    ('Lepcha letter', '\u1c00', 'Lepcha',
     b'1c00-1c23 1c4d-1c4f'),
    ('Ol Chiki letter', '\u1c5a', 'Ol Chiki',
     b'1c5a-1c7d'),
    ('Glagolitic capital letter', '\u2c00', 'Glagolitic',
     b'2c00-2c2f'),
    ('Glagolitic lower-case letter', '\u2c30', 'Glagolitic',
     b'2c30-2c5f'),
    ('Tifinagh letter', '\u2d30', 'Tifinagh',
     b'2d30-2d67 2d6f'),
    ('Han character', '\u4e2d', 'Han',
     b'3005 3007 3021-3029 3038-303b 3400-4dbf 4e00-9fff f900-fa6d fa70-fad9 16fe3 16ff2-16ff6 '
     b'20000-2a6df 2a700-2b81e 2b820-2cead 2ceb0-2ebe0 2ebf0-2ee5d 2f800-2fa1d 30000-3134a '
     b'31350-33479'),
    ('Katakana letter', '\u30a2', 'Han',
     b'3031-3035 30a1-30fa 30fc-30ff 31f0-31ff ff66-ff9f 1aff0-1aff3 1aff5-1affb 1affd-1affe '
     b'1b000 1b120-1b122 1b124-1b128 1b155 1b164-1b168'),
    ('Hiragana letter', '\u3042', 'Han',
     b'3041-3096 309d-309f 1b001-1b11f 1b123 1b132 1b150-1b152'),
    ('Bopomofo letter', '\u3105', 'Bopomofo',
     b'3105-312f 31a0-31bf'),
    ('Yi letter', '\ua000', 'Yi',
     b'a000-a48c'),
    ('Lisu letter', '\ua4d0', 'Lisu',
     b'a4d0-a4fd 11fb0'),
    ('Vai letter', '\ua500', 'Vai',
     b'a500-a60c a610-a61f a62a-a62b'),
    ('Bamum letter', '\ua6a0', 'Bamum',
     b'a6a0-a6ef 16800-16a38'),
    ('Syloti Nagri letter', '\ua800', 'Syloti Nagri',
     b'a800-a801 a803-a805 a807-a80a a80c-a822'),
    ('Phags Pa letter', '\ua840', 'Phags Pa',
     b'a840-a873'),
    ('Saurashtra letter', '\ua882', 'Saurashtra',
     b'a882-a8b3'),
    ('Kayah Li letter', '\ua90a', 'Kayah Li',
     b'a90a-a925'),
    ('Rejang letter', '\ua930', 'Rejang',
     b'a930-a946'),
    ('Javanese letter', '\ua984', 'Javanese',
     b'a984-a9b2'),
    ('Cham letter', '\uaa00', 'Cham',
     b'aa00-aa28 aa40-aa42 aa44-aa4b'),
    ('Tai Viet letter', '\uaa80', 'Tai Viet',
     b'aa80-aaaf aab1 aab5-aab6 aab9-aabd aac0 aac2 aadb-aadd'),
    ('Meetei Mayek letter', '\uaae0', 'Meetei Mayek',
     b'aae0-aaea aaf2-aaf4 abc0-abe2'),
    ('Linear B letter', '\U00010000', 'Linear B',
     b'10000-1000b 1000d-10026 10028-1003a 1003c-1003d 1003f-1004d 10050-1005d 10080-100fa'),
    ('Lycian letter', '\U00010280', 'Lycian',
     b'10280-1029c'),
    ('Carian letter', '\U000102a0', 'Carian',
     b'102a0-102d0'),
    ('Old Italic letter', '\U00010300', 'Old Italic',
     b'10300-1031f 1032d-1032f'),
    ('Gothic letter', '\U00010330', 'Gothic',
     b'10330-1034a'),
    ('Old Permic letter', '\U00010350', 'Old Permic',
     b'10350-10375'),
    ('Ugaritic letter', '\U00010380', 'Ugaritic',
     b'10380-1039d'),
    ('Old Persian letter', '\U000103a0', 'Old Persian',
     b'103a0-103c3 103c8-103cf 103d1-103d5'),
    ('Deseret capital letter', '\U00010400', 'Deseret',
     b'10400-10427'),
    ('Deseret lower-case letter', '\U00010428', 'Deseret',
     b'10428-1044f'),
    ('Shavian letter', '\U00010450', 'Shavian',
     b'10450-1047f'),
    ('Osmanya letter', '\U00010480', 'Osmanya',
     b'10480-1049d'),
    ('Osage capital letter', '\U000104b0', 'Osage',
     b'104b0-104d3'),
    ('Osage lower-case letter', '\U000104d8', 'Osage',
     b'104d8-104fb'),
    ('Elbasan letter', '\U00010500', 'Elbasan',
     b'10500-10527'),
    ('Caucasian Albanian letter', '\U00010530', 'Caucasian Albanian',
     b'10530-10563'),
    ('Vithkuqi capital letter', '\U00010570', 'Vithkuqi',
     b'10570-1057a 1057c-1058a 1058c-10592 10594-10595'),
    ('Vithkuqi lower-case letter', '\U00010597', 'Vithkuqi',
     b'10597-105a1 105a3-105b1 105b3-105b9 105bb-105bc'),
    ('Todhri letter', '\U000105c0', 'Todhri',
     b'105c0-105f3'),
    ('Linear A letter', '\U00010600', 'Linear A',
     b'10600-10736 10740-10755 10760-10767'),
    ('Cypriot letter', '\U00010800', 'Cypriot',
     b'10800-10805 10808 1080a-10835 10837-10838 1083c 1083f'),
    ('Imperial Aramaic letter', '\U00010840', 'Imperial Aramaic',
     b'10840-10855'),
    ('Palmyrene letter', '\U00010860', 'Palmyrene',
     b'10860-10876'),
    ('Nabataean letter', '\U00010880', 'Nabataean',
     b'10880-1089e'),
    ('Hatran letter', '\U000108e0', 'Hatran',
     b'108e0-108f2 108f4-108f5'),
    ('Phoenician letter', '\U00010900', 'Phoenician',
     b'10900-10915'),
    ('Lydian letter', '\U00010920', 'Lydian',
     b'10920-10939'),
    ('Sidetic letter', '\U00010940', 'Sidetic',
     b'10940-10959'),
    ('Meroitic Hieroglyphs letter', '\U00010980', 'Meroitic Hieroglyphs',
     b'10980-1099f'),
    ('Meroitic Cursive letter', '\U000109a0', 'Meroitic Cursive',
     b'109a0-109b7 109be-109bf'),
    ('Kharoshthi letter', '\U00010a00', 'Kharoshthi',
     b'10a00 10a10-10a13 10a15-10a17 10a19-10a35'),
    ('Old South Arabian letter', '\U00010a60', 'Old South Arabian',
     b'10a60-10a7c'),
    ('Old North Arabian letter', '\U00010a80', 'Old North Arabian',
     b'10a80-10a9c'),
    ('Manichaean letter', '\U00010ac0', 'Manichaean',
     b'10ac0-10ac7 10ac9-10ae4'),
    ('Avestan letter', '\U00010b00', 'Avestan',
     b'10b00-10b35'),
    ('Inscriptional Parthian letter', '\U00010b40', 'Inscriptional Parthian',
     b'10b40-10b55'),
    ('Inscriptional Pahlavi letter', '\U00010b60', 'Inscriptional Pahlavi',
     b'10b60-10b72'),
    ('Psalter Pahlavi letter', '\U00010b80', 'Psalter Pahlavi',
     b'10b80-10b91'),
    ('Old Turkic letter', '\U00010c00', 'Old Turkic',
     b'10c00-10c48'),
    ('Old Hungarian capital letter', '\U00010c80', 'Old Hungarian',
     b'10c80-10cb2'),
    ('Old Hungarian lower-case letter', '\U00010cc0', 'Old Hungarian',
     b'10cc0-10cf2'),
    ('Hanifi Rohingya letter', '\U00010d00', 'Hanifi Rohingya',
     b'10d00-10d23'),
    ('Garay lower-case letter', '\U00010d4a', 'Garay',
     b'10d4a-10d4f 10d6f-10d85'),
    ('Garay capital letter', '\U00010d50', 'Garay',
     b'10d50-10d65'),
    ('Yezidi letter', '\U00010e80', 'Yezidi',
     b'10e80-10ea9 10eb0-10eb1'),
    ('Old Sogdian letter', '\U00010f00', 'Old Sogdian',
     b'10f00-10f1c 10f27'),
    ('Sogdian letter', '\U00010f30', 'Sogdian',
     b'10f30-10f45'),
    ('Old Uyghur letter', '\U00010f70', 'Old Uyghur',
     b'10f70-10f81'),
    ('Chorasmian letter', '\U00010fb0', 'Chorasmian',
     b'10fb0-10fc4'),
    ('Elymaic letter', '\U00010fe0', 'Elymaic',
     b'10fe0-10ff6'),
    ('Brahmi letter', '\U00011003', 'Brahmi',
     b'11003-11037 11071-11072 11075'),
    ('Kaithi letter', '\U00011083', 'Kaithi',
     b'11083-110af'),
    ('Sora Sompeng letter', '\U000110d0', 'Sora Sompeng',
     b'110d0-110e8'),
    ('Chakma letter', '\U00011103', 'Chakma',
     b'11103-11126 11144 11147'),
    ('Mahajani letter', '\U00011150', 'Mahajani',
     b'11150-11172 11176'),
    ('Sharada letter', '\U00011183', 'Sharada',
     b'11183-111b2 111c1-111c4 111da 111dc'),
    ('Khojki letter', '\U00011200', 'Khojki',
     b'11200-11211 11213-1122b 1123f-11240'),
    ('Multani letter', '\U00011280', 'Multani',
     b'11280-11286 11288 1128a-1128d 1128f-1129d 1129f-112a8'),
    ('Khudawadi letter', '\U000112b0', 'Khudawadi',
     b'112b0-112de'),
    ('Grantha letter', '\U00011305', 'Grantha',
     b'11305-1130c 1130f-11310 11313-11328 1132a-11330 11332-11333 11335-11339 1133d 11350 '
     b'1135d-11361'),
    ('Tulu Tigalari letter', '\U00011380', 'Tulu Tigalari',
     b'11380-11389 1138b 1138e 11390-113b5 113b7 113d1 113d3'),
    ('Newa letter', '\U00011400', 'Newa',
     b'11400-11434 11447-1144a 1145f-11461'),
    ('Tirhuta letter', '\U00011480', 'Tirhuta',
     b'11480-114af 114c4-114c5 114c7'),
    ('Siddham letter', '\U00011580', 'Siddham',
     b'11580-115ae 115d8-115db'),
    ('Modi letter', '\U00011600', 'Modi',
     b'11600-1162f 11644'),
    ('Takri letter', '\U00011680', 'Takri',
     b'11680-116aa 116b8'),
    ('Ahom letter', '\U00011700', 'Ahom',
     b'11700-1171a 11740-11746'),
    ('Dogra letter', '\U00011800', 'Dogra',
     b'11800-1182b'),
    ('Warang Citi capital letter', '\U000118a0', 'Warang Citi',
     b'118a0-118bf'),
    ('Warang Citi lower-case letter', '\U000118c0', 'Warang Citi',
     b'118c0-118df 118ff'),
    ('Dives Akuru letter', '\U00011900', 'Dives Akuru',
     b'11900-11906 11909 1190c-11913 11915-11916 11918-1192f 1193f 11941'),
    ('Nandinagari letter', '\U000119a0', 'Nandinagari',
     b'119a0-119a7 119aa-119d0 119e1 119e3'),
    ('Zanabazar Square letter', '\U00011a00', 'Zanabazar Square',
     b'11a00 11a0b-11a32 11a3a'),
    ('Soyombo letter', '\U00011a50', 'Soyombo',
     b'11a50 11a5c-11a89 11a9d'),
    ('Pau Cin Hau letter', '\U00011ac0', 'Pau Cin Hau',
     b'11ac0-11af8'),
    ('Sunuwar letter', '\U00011bc0', 'Sunuwar',
     b'11bc0-11be0'),
    ('Bhaiksuki letter', '\U00011c00', 'Bhaiksuki',
     b'11c00-11c08 11c0a-11c2e 11c40'),
    ('Marchen letter', '\U00011c72', 'Marchen',
     b'11c72-11c8f'),
    ('Masaram Gondi letter', '\U00011d00', 'Masaram Gondi',
     b'11d00-11d06 11d08-11d09 11d0b-11d30 11d46'),
    ('Gunjala Gondi letter', '\U00011d60', 'Gunjala Gondi',
     b'11d60-11d65 11d67-11d68 11d6a-11d89 11d98'),
    ('Tolong Siki letter', '\U00011db0', 'Tolong Siki',
     b'11db0-11ddb'),
    ('Makasar letter', '\U00011ee0', 'Makasar',
     b'11ee0-11ef2'),
    ('Kawi letter', '\U00011f02', 'Kawi',
     b'11f02 11f04-11f10 11f12-11f33'),
    ('Cuneiform letter', '\U00012000', 'Cuneiform',
     b'12000-12399 12400-1246f 12475-12543 12550-125a7 1264c-12686'),
    ('Proto Cuneiform letter', '\U000125a8', 'Proto Cuneiform',
     b'125a8-1264b'),
    ('Cypro Minoan letter', '\U00012f90', 'Cypro Minoan',
     b'12f90-12ff0'),
    ('Egyptian Hieroglyphs letter', '\U00013000', 'Egyptian Hieroglyphs',
     b'13000-1342f 13441-13446 13460-143fa'),
    ('Anatolian Hieroglyphs letter', '\U00014400', 'Anatolian Hieroglyphs',
     b'14400-14646'),
    ('Gurung Khema letter', '\U00016100', 'Gurung Khema',
     b'16100-1611d'),
    ('Mro letter', '\U00016a40', 'Mro',
     b'16a40-16a5e'),
    ('Tangsa letter', '\U00016a70', 'Tangsa',
     b'16a70-16abe'),
    ('Bassa Vah letter', '\U00016ad0', 'Bassa Vah',
     b'16ad0-16aed'),
    ('Pahawh Hmong letter', '\U00016b00', 'Pahawh Hmong',
     b'16b00-16b2f 16b40-16b43 16b63-16b77 16b7d-16b8f'),
    ('Kirat Rai letter', '\U00016d40', 'Kirat Rai',
     b'16d40-16d66 16d69-16d6c'),
    ('Medefaidrin capital letter', '\U00016e40', 'Medefaidrin',
     b'16e40-16e5f'),
    ('Medefaidrin lower-case letter', '\U00016e60', 'Medefaidrin',
     b'16e60-16e7f'),
    ('Beria Erfe capital letter', '\U00016ea0', 'Beria Erfe',
     b'16ea0-16eb8'),
    ('Beria Erfe lower-case letter', '\U00016ebb', 'Beria Erfe',
     b'16ebb-16ed3'),
    ('Miao letter', '\U00016f00', 'Miao',
     b'16f00-16f4a 16f50 16f93-16f9f'),
    ('Tangut letter', '\U00016fe0', 'Tangut',
     b'16fe0 17000-18aff 18d00-18d20 18d80-18df2'),
    ('Nushu letter', '\U00016fe1', 'Nushu',
     b'16fe1 1b170-1b2fb'),
    ('Khitan Small Script letter', '\U00018b00', 'Khitan Small Script',
     b'18b00-18cda 18cff'),
    ('Jurchen letter', '\U00018e00', 'Jurchen',
     b'18e00-19191 191a0-191d2'),
    ('Duployan letter', '\U0001bc00', 'Duployan',
     b'1bc00-1bc6a 1bc70-1bc7c 1bc80-1bc88 1bc90-1bc99'),
    ('Nyiakeng Puachue Hmong letter', '\U0001e100', 'Nyiakeng Puachue Hmong',
     b'1e100-1e12c 1e137-1e13d 1e14e'),
    ('Toto letter', '\U0001e290', 'Toto',
     b'1e290-1e2ad'),
    ('Wancho letter', '\U0001e2c0', 'Wancho',
     b'1e2c0-1e2eb'),
    ('Nag Mundari letter', '\U0001e4d0', 'Nag Mundari',
     b'1e4d0-1e4eb'),
    ('Ol Onal letter', '\U0001e5d0', 'Ol Onal',
     b'1e5d0-1e5ed 1e5f0'),
    ('Tai Yo letter', '\U0001e6c0', 'Tai Yo',
     b'1e6c0-1e6de 1e6e0-1e6e2 1e6e4-1e6e5 1e6e7-1e6ed 1e6f0-1e6f4 1e6fe-1e6ff'),
    ('Mende Kikakui letter', '\U0001e800', 'Mende Kikakui',
     b'1e800-1e8c4'),
    ('Adlam capital letter', '\U0001e900', 'Adlam',
     b'1e900-1e921'),
    ('Adlam lower-case letter', '\U0001e922', 'Adlam',
     b'1e922-1e943 1e94b'),
    ('Seal letter', '\U0003d000', 'Seal',
     b'3d000-3fc3f'),
)
