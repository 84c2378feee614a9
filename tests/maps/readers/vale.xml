<?xml version='1.1' encoding='utf-16'?>
<map type="WORLD" lastViewLevel="WORLD" hexOrientation="COLUMNS">
<gridandnumbering numberFirstCol="0" numberFirstRow="0"/>
<terrainmap>Classic/Flat Farmland	0	Classic/Mountains Forest Evergreen	2	Flat Forest Wetlands	1</terrainmap>
<maplayer name="Features" isVisible="true"/>
<tiles viewLevel="WORLD" tilesWide="4" tilesHigh="3">
<tilerow>
0	1	0	0	0	Z
0	1	0	0	0	Z
2	1	0	0	0	Z
</tilerow>
<tilerow>
0	1	0	0	0	Z
0	1	0	0	0	Z
0	1	0	0	0	Z
</tilerow>
<tilerow>
0	1	0	0	0	Z
0	1	0	0	0	Z
0	1	0	0	0	Z
</tilerow>
<tilerow>
1	1	0	1	0	Z
0	1	0	0	0	Z
0	1	0	0	0	Z
</tilerow>
</tiles>
<features>
<feature type="Classic/Settlement Town" uuid="a" mapLayer="Features"><location viewLevel="WORLD" x="150" y="150"/>
<label isGMOnly="false"><location viewLevel="WORLD" x="150" y="420"/>Oakham</label></feature>
<feature type="Classic/Settlement Village" uuid="b" isGMOnly="true"><location viewLevel="WORLD" x="600" y="750"/>
<label><location viewLevel="WORLD" x="600" y="750"/>Thieves' Rest</label></feature>
<feature type="Classic/Building Tower" uuid="c"><location viewLevel="WORLD" x="825" y="900"/>
<label isGMOnly="true"><location viewLevel="WORLD" x="825" y="900"/>Lich's Seat</label></feature>
<feature type="Classic/Natural Cave" uuid="d"><location viewLevel="WORLD" x="825" y="300"/></feature>
</features>
<shapes>
<shape type="Path" tags="river" isGMOnly="false"><p type="m" x="375" y="0"/><p x="375" y="1200"/></shape>
<shape type="Path" tags="road" isGMOnly="false"><p type="m" x="150" y="150"/>
<p type="c" x="600" y="450" cx1="300" cy1="250" cx2="450" cy2="350"/></shape>
</shapes>
<notes>
<note key="WORLD,600.0,150.0" title="Barrow"><notetext><![CDATA[<p>Salt &amp; bones.</p><p>Cold.</p>]]></notetext></note>
</notes>
</map>
