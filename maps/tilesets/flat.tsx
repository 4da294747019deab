<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="flat" tilewidth="48" tileheight="48" tilecount="7" columns="7">
<image source="flat.png" width="336" height="48"/>
<tile id="0"><properties><property name="terrain" value="open"/></properties></tile>
<tile id="1"><properties><property name="terrain" value="road"/></properties></tile>
<tile id="2"><properties><property name="terrain" value="water"/></properties></tile>
<tile id="3"><properties><property name="terrain" value="ford"/></properties></tile>
<tile id="4"><properties><property name="terrain" value="woods"/></properties></tile>
<tile id="5"><properties><property name="terrain" value="wall"/></properties></tile>
<tile id="6"><properties><property name="elevation" type="int" value="1"/></properties></tile>
</tileset>
